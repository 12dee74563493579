// The buttons, the sliders and the keys, and what they show.

class Controls {
  #player;
  #strengthButtons = [...element("#strengths", HTMLElement).querySelectorAll("button")];
  /** The reader's next hit has this strength. */
  #strength = "hit";
  /** A message from the last action is shown in place of the usual advice, until the next action. */
  #notice = "";
  #time = new Slider(
    "#time",
    (input) => this.#scrub(input),
    () => this.#measureTime(),
  );
  #yaw = this.#poseSlider("yaw");
  #width = this.#poseSlider("width");
  #height = this.#poseSlider("height");

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#adoptStrength(player.status);
    player.onDrawn = (status) => this.#show(status);
    listenToGlass(
      (across, down, reach) => this.#strike(across, down, reach),
      () => Array.from(player.pane.sight(), (pixels, axis) => pixels / player.status.pixels[axis]),
    );
    this.#listenToButtons();
    this.#listenToKeys();
    this.#show(player.status);
  }

  /** @param {PaneStatus} status */
  #adoptStrength({ strength }) {
    if (strength && this.#strengthButtons.some((button) => button.value === strength))
      this.#strength = strength;
  }

  /**
   * Makes a change and draws it. A refusal is shown, and the page goes on.
   * @param {(pane: wasm_bindgen.LivePane) => void} change
   * @param {boolean} isUrgent
   */
  #act(change, isUrgent = false) {
    this.#notice = "";
    try {
      change(this.#player.pane);
    } catch (refusal) {
      this.#notice = String(refusal);
    }
    if (isUrgent) this.#player.drawNow();
    else this.#player.refresh();
  }

  /**
   * @param {number} across A share of the canvas's width.
   * @param {number} down A share of the canvas's height.
   * @param {number} reach Glass within so many CSS pixels is hit.
   */
  #strike(across, down, reach) {
    const [width, height] = this.#player.status.pixels;
    this.#act((pane) => {
      if (pane.strike(across * width, down * height, reach * devicePixelRatio, this.#strength))
        this.#player.playOn();
    }, true);
  }

  /** Finds the break's true end before the scrubber moves, so that its length cannot change in a drag. */
  #measureTime() {
    this.#player.pane.findEnd();
    this.#show(this.#player.status);
  }

  /** @param {HTMLInputElement} input */
  #scrub({ valueAsNumber, max }) {
    this.#act((pane) => {
      // A slider's value has fewer digits than its limit may have.
      if (valueAsNumber > Number(max) - 1e-9) pane.seekEnd();
      else pane.seek(valueAsNumber);
      this.#player.hold();
    });
  }

  /** @param {"yaw" | "width" | "height"} name */
  #poseSlider(name) {
    if (name !== "yaw")
      element(`#${name}`, HTMLElement).addEventListener("change", () => this.#act((pane) => pane.reframe()));
    return new Slider(`#${name}`, ({ value }) =>
      this.#act((pane) => {
        pane.drag(name, value);
        this.#player.hold();
      }),
    );
  }

  #listenToButtons() {
    const player = this.#player;
    /** @type {(selector: string, change: (pane: wasm_bindgen.LivePane) => void) => void} */
    const onClick = (selector, change) => {
      const button = element(selector, HTMLButtonElement);
      button.addEventListener(
        "click",
        () => button.getAttribute("aria-disabled") !== "true" && this.#act(change),
      );
    };
    for (const { value } of this.#strengthButtons) {
      onClick(`button[value=${value}]`, (pane) => {
        this.#strength = value;
        if (!player.status.isGrid) return;
        pane.shootAgain(value);
        player.playUnasked();
      });
    }
    onClick("#pause", () => player.togglePause());
    onClick("#slow", () => {
      player.isSlow = !player.isSlow;
    });
    onClick("#bonds", (pane) => pane.showBonds(!player.status.showsBonds));
    onClick("#new", (pane) => {
      pane.newPane();
      player.mode = "playing";
    });
    onClick("#copy", (pane) => this.#copy(pane.scene()));
    // A sandbox may forbid forms, so the dialog cannot close by one.
    element("#close", HTMLElement).addEventListener("click", () =>
      element("#copied", HTMLDialogElement).close(),
    );
    const variant = element("#variant", HTMLSelectElement);
    variant.addEventListener("change", () =>
      this.#act((pane) => {
        pane.setVariant(variant.value);
        if (player.status.isGrid) this.#adoptStrength(player.status);
        player.playUnasked();
      }),
    );
  }

  #listenToKeys() {
    document.addEventListener("keydown", (event) => {
      if (element("#copied", HTMLDialogElement).open || event.ctrlKey || event.metaKey || event.altKey)
        return;
      const buttons = [...document.querySelectorAll("button")];
      const button = buttons.find(
        (each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase(),
      );
      if (!button) return;
      // The list of variants would otherwise jump to the one that starts with this key.
      event.preventDefault();
      if (!event.repeat) button.click();
    });
  }

  /** @param {string} toml */
  async #copy(toml) {
    try {
      await navigator.clipboard.writeText(toml);
      this.#notice = "Copied. Save it as scene.toml to render it.";
      this.#player.refresh();
    } catch {
      element("#copied", HTMLDialogElement).showModal();
      Object.assign(element("#copied textarea", HTMLTextAreaElement), { value: toml }).select();
    }
  }

  /** @param {PaneStatus} status */
  #show(status) {
    this.#showButtons(status);
    this.#time.show(status.time, `${status.time.toFixed(2)} seconds`, [status.start, status.end]);
    element("#pose", HTMLElement).hidden = !status.isGrid;
    if (status.isGrid) {
      // A yaw past a quarter turn needs a slider that goes all the way round.
      const yaw = status.yaw - 360 * Math.round(status.yaw / 360);
      this.#yaw.show(
        yaw,
        `${Math.round(yaw)}°`.replace("-", "−"),
        Math.abs(yaw) > 90 ? [-180, 180] : undefined,
      );
      this.#width.show(status.size[0], `${status.size[0].toFixed(2)} m`);
      this.#height.show(status.size[1], `${status.size[1].toFixed(2)} m`);
    }
    showReadout(this.#player, status, this.#notice);
  }

  /** @param {PaneStatus} status */
  #showButtons({ isGrid, isOver, strength, showsBonds, variant, start, end }) {
    const { mode, isSlow } = this.#player;
    /** @type {(button: Element, isPressed: boolean) => void} */
    const press = (button, isPressed) => button.setAttribute("aria-pressed", String(isPressed));
    // A game's buttons shoot at once, so there the pressed one is the hit on show.
    const pressed = isGrid ? (strength ?? this.#strength) : this.#strength;
    for (const button of this.#strengthButtons) press(button, button.value === pressed);
    press(element("#slow", HTMLElement), isSlow);
    press(element("#bonds", HTMLElement), showsBonds);
    setEnabled("#bonds", !isGrid);
    element("#variant", HTMLSelectElement).value = variant;

    const canPlay = !isOver || (strength !== null && end > start);
    setEnabled("#time", canPlay);
    setEnabled("#pause", canPlay);
    if (isOver) setText("#pause", canPlay ? "replay" : "play");
    else setText("#pause", mode === "playing" ? "pause" : "play");
  }
}

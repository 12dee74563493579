// The buttons, the sliders and the keys, and what they show.

/** How far an arrow key moves the sight, as a share of the canvas. */
const SIGHT_STEP = 0.025;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const INVITATION = "Click the glass.";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} text */
function say(text) {
  element("#message", HTMLElement).textContent = text;
}

class Controls {
  #player;
  #canvas = element("#glass", HTMLCanvasElement);
  #strengths = [...element("#strengths", HTMLElement).querySelectorAll("button")];
  #strength;
  /** Where the keyboard aims, in shares of the canvas. */
  #sight = [0.5, 0.4];
  /** A hit plays on from any other pause, such as that of a slider. */
  #isHeld = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { strength } = player.status;
    this.#strength = this.#strengths.find((button) => button.value === strength)?.value ?? "hit";
    player.onDrawn = (status) => this.#show(status);
    this.#listenToGlass();
    this.#listenToButtons();
    this.#listenToSliders();
    say(INVITATION);
  }

  /**
   * Makes a change and draws it. A refusal is shown, and the page goes on.
   * @param {(pane: wasm_bindgen.LivePane) => void} change
   * @param {boolean} isUrgent
   */
  #act(change, isUrgent = false) {
    say("");
    try {
      change(this.#player.pane);
    } catch (refusal) {
      say(String(refusal));
    }
    if (isUrgent) this.#player.drawNow();
    else this.#player.refresh();
  }

  #playOn() {
    this.#player.isPaused = this.#isHeld;
  }

  /**
   * @param {number} across A share of the canvas's width.
   * @param {number} down And of its height.
   */
  #strike(across, down) {
    const [width, height] = this.#player.status.pixels;
    this.#act((pane) => {
      if (pane.strike(across * width, down * height, this.#strength)) this.#playOn();
    }, true);
  }

  #listenToGlass() {
    const canvas = this.#canvas;
    const sight = element("#sight", HTMLElement);
    canvas.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      sight.hidden = true;
      this.#strike((clientX - left) / width, (clientY - top) / height);
    });
    const showSight = () => {
      Object.assign(sight.style, { left: `${100 * this.#sight[0]}%`, top: `${100 * this.#sight[1]}%` });
      sight.hidden = false;
    };
    canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && showSight());
    canvas.addEventListener("blur", () => {
      sight.hidden = true;
    });
    canvas.addEventListener("keydown", (event) => {
      const way = ARROWS[event.key];
      if (way)
        this.#sight = this.#sight.map((share, axis) =>
          Math.min(1, Math.max(0, share + way[axis] * SIGHT_STEP)),
        );
      else if (event.key === "Enter" || event.key === " ") this.#strike(this.#sight[0], this.#sight[1]);
      else return;
      showSight();
      event.preventDefault();
    });
  }

  #listenToButtons() {
    const player = this.#player;
    /** @type {(id: string, change: (pane: wasm_bindgen.LivePane) => void) => void} */
    const onClick = (id, change) =>
      element(id, HTMLButtonElement).addEventListener("click", () => this.#act(change));
    for (const { value } of this.#strengths) {
      onClick(`[value=${value}]:is(button)`, (pane) => {
        this.#strength = value;
        if (!player.status.isGrid) return;
        pane.setStrength(value);
        this.#playOn();
      });
    }
    onClick("#pause", (pane) => {
      const { isOver, start } = player.status;
      if (isOver) pane.seek(start);
      this.#isHeld = !(player.isPaused || isOver);
      this.#playOn();
    });
    onClick("#slow", () => {
      player.isSlow = !player.isSlow;
    });
    onClick("#bonds", (pane) => pane.showBonds(!player.status.showsBonds));
    onClick("#new", (pane) => {
      pane.newPane();
      this.#isHeld = false;
      this.#playOn();
    });
    onClick("#copy", (pane) => copy(pane.scene()));
    document.addEventListener("keydown", (event) => {
      const isTyping =
        event.target instanceof HTMLSelectElement || element("#copied", HTMLDialogElement).open;
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      const buttons = [...document.querySelectorAll("button")].filter((button) => !button.hidden);
      buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
    });
  }

  #listenToSliders() {
    const variant = element("#variant", HTMLSelectElement);
    variant.addEventListener("change", () =>
      this.#act((pane) => {
        pane.set("variant", variant.value);
        this.#isHeld = false;
        begin(this.#player);
      }),
    );
    for (const name of ["yaw", "width", "height"]) {
      const slider = element(`#${name}`, HTMLInputElement);
      slider.addEventListener("input", () =>
        this.#act((pane) => {
          this.#player.isPaused = true;
          pane.set(`pane.${name}`, slider.value);
        }),
      );
    }
    const time = element("#time", HTMLInputElement);
    time.addEventListener("input", () => this.#act(() => this.#player.seek(time.valueAsNumber)));
  }

  /** @param {PaneStatus} status */
  #show(status) {
    const { isPaused, isSlow } = this.#player;
    /** @type {(button: Element, isPressed: boolean) => void} */
    const press = (button, isPressed) => button.setAttribute("aria-pressed", String(isPressed));
    for (const button of this.#strengths) press(button, button.value === this.#strength);
    press(element("#slow", HTMLElement), isSlow);
    press(element("#bonds", HTMLElement), status.showsBonds);
    element("#bonds", HTMLElement).hidden = status.isGrid;
    element("#pose", HTMLElement).hidden = !status.isGrid;
    element("#pause", HTMLElement).textContent = status.isOver ? "replay" : isPaused ? "play" : "pause";
    element("#variant", HTMLSelectElement).value = status.variant;
    const time = Object.assign(element("#time", HTMLInputElement), {
      min: status.start,
      max: status.end,
      value: status.time,
    });
    time.setAttribute("aria-valuetext", `${status.time.toFixed(2)} seconds`);
    if (status.isGrid) {
      showSlider("#yaw", status.yaw, `${Math.round(status.yaw)}°`.replace("-", "−"));
      showSlider("#width", status.size[0], `${status.size[0].toFixed(2)} m`);
      showSlider("#height", status.size[1], `${status.size[1].toFixed(2)} m`);
    }
    if (status.isFull) say("This pane is at the limit of shards, so some will not split.");
    this.#showCounts(status);
  }

  /** @param {PaneStatus} status */
  #showCounts({ shards, falling }) {
    const { frames, isStill } = this.#player;
    element("#shards", HTMLElement).textContent =
      `${shards} ${shards === 1 ? "shard" : "shards"}, ${falling} falling`;
    /** @type {(part: "interval" | "work") => number} */
    const mean = (part) => frames.reduce((sum, frame) => sum + frame[part], 0) / frames.length;
    const rate = isStill ? 0 : Math.round(1000 / mean("interval"));
    element("#speed", HTMLElement).textContent = frames.length
      ? `${rate} fps, ${mean("work").toFixed(1)} ms a frame`
      : "";
  }
}

/**
 * @param {string} id
 * @param {number} value
 * @param {string} text
 */
function showSlider(id, value, text) {
  element(id, HTMLInputElement).value = String(value);
  element(`${id} + output`, HTMLOutputElement).value = text;
}

/**
 * Plays the scene, or shows its first cracks to a reader who wants nothing to move by itself.
 * @param {Player} player
 */
function begin(player) {
  player.isPaused = false;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) player.seek(player.status.cracked);
}

/** @param {string} toml */
async function copy(toml) {
  try {
    await navigator.clipboard.writeText(toml);
    say("Copied. Save it as scene.toml for glassshatter to render.");
  } catch {
    element("#copied", HTMLDialogElement).showModal();
    Object.assign(element("#copied textarea", HTMLTextAreaElement), { value: toml }).select();
  }
}

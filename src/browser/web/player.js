// The clock: it draws while something changes and is in sight, and at no other time.

/**
 * What the engine says of the pane. Times are seconds on the scene's clock.
 * @typedef {object} PaneStatus
 * @property {string | null} title
 * @property {number} time
 * @property {number} start
 * @property {number} cracked When the first hit's cracks have run out.
 * @property {number} end It is a guess until it has been reached.
 * @property {boolean} isOver Whether there is no more to play.
 * @property {boolean} hasGone Whether the break has left no glass to hit.
 * @property {number} shards
 * @property {number} loose The shards that are neither in the frame nor at rest.
 * @property {string} looseGlass A word for what the loose shards are doing.
 * @property {boolean} isFull Whether it is at the limit of shards.
 * @property {string} variant
 * @property {boolean} isGrid
 * @property {string | null} strength The first hit's strength, if there is a hit.
 * @property {boolean} showsBonds
 * @property {number} yaw
 * @property {[number, number]} size The pane's width and height, in metres.
 * @property {[number, number]} pixels
 */

/**
 * - "waiting": it will play once the reader has scrolled to it.
 * - "playing": the clock runs, until there is no more to play.
 * - "showing": it has stopped to show one moment, and a hit sets it going.
 * - "paused": the reader has stopped it, and only they set it going.
 * @typedef {"waiting" | "playing" | "showing" | "paused"} Mode
 */

const SLOW_MOTION = 0.15;
/** A frame plays at most this many seconds, so that the break does not leap after a stall. */
const LONGEST_FRAME = 0.1;
/** The speed that is shown is the mean of so many frames. */
const FRAMES_MEASURED = 20;
/** This share of the picture must be in view before it starts by itself. */
const SEEN = 0.6;

class Player {
  /** @type {Mode} */
  mode = "waiting";
  isSlow = false;
  /** @type { { interval: number, work: number }[] } The latest frames' times, in milliseconds. */
  frames = [];
  /** @type {(status: PaneStatus) => void} Called after each frame. */
  onDrawn = () => {};
  #canvas;
  #painter;
  #isInSight = false;
  #isStale = false;
  #request = 0;
  /** @type {number | null} When the frame before was, if this one follows straight on from it. */
  #previous = null;

  /**
   * @param {wasm_bindgen.LivePane} pane
   * @param {HTMLCanvasElement} canvas
   * @param {Painter} painter
   */
  constructor(pane, canvas, painter) {
    this.pane = pane;
    this.#canvas = canvas;
    this.#painter = painter;
  }

  /** Starts to follow the canvas's size and whether it is in view, and resolves once it knows. */
  watch() {
    document.addEventListener("visibilitychange", () => this.#schedule());
    new ResizeObserver(() => this.#fit()).observe(this.#canvas);
    this.#followDensity();
    this.#fit();
    return new Promise((resolve) => {
      /** @param {IntersectionObserverEntry[]} entries */
      const onScroll = (entries) => {
        const { isIntersecting, intersectionRatio } = entries[entries.length - 1];
        this.#isInSight = isIntersecting;
        if (this.mode === "waiting" && intersectionRatio >= SEEN) this.mode = "playing";
        this.#schedule();
        resolve(undefined);
      };
      new IntersectionObserver(onScroll, { threshold: [0, SEEN] }).observe(this.#canvas);
    });
  }

  /** @returns {PaneStatus} */
  get status() {
    return JSON.parse(this.pane.status());
  }

  get isStill() {
    return this.#request === 0;
  }

  /** @param {number} seconds */
  show(seconds) {
    this.pane.seek(seconds);
    this.hold();
  }

  /** Stops at the moment that the engine is at. */
  hold() {
    if (this.mode !== "paused") this.mode = "showing";
    this.refresh();
  }

  /** Plays on after a hit, unless the reader has paused. */
  playOn() {
    if (this.mode !== "paused") this.mode = "playing";
  }

  /** Plays a break that the reader has not asked to see move, unless they want nothing to move by itself. */
  playUnasked() {
    this.mode = "playing";
    if (prefersStillness()) this.show(this.status.cracked);
  }

  /** Does what the button that says "play", "pause" or "replay" offers. */
  togglePause() {
    const { isOver, start } = this.status;
    if (isOver) this.pane.seek(start);
    this.mode = this.mode === "playing" && !isOver ? "paused" : "playing";
  }

  /** Asks for a frame, because something other than time has changed. */
  refresh() {
    this.#isStale = true;
    this.#schedule();
  }

  /** Draws at once, so that a hit shows with no frame's delay. */
  drawNow() {
    this.#isStale = true;
    cancelAnimationFrame(this.#request);
    this.#frame(this.#previous ?? performance.now());
  }

  /** Gives the engine the canvas's size, in the screen's own pixels. */
  #fit() {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth > 0 && clientHeight > 0) this.pane.resize(clientWidth, clientHeight, devicePixelRatio);
    this.refresh();
  }

  /** A window that moves to another screen keeps its size and changes its density. */
  #followDensity() {
    const onChange = () => {
      this.#fit();
      this.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
  }

  #schedule({ isOver } = this.status) {
    const isPlaying = this.mode === "playing" && !isOver;
    if ((this.#isStale || isPlaying) && this.#isInSight && !document.hidden) {
      this.#request ||= requestAnimationFrame((now) => this.#frame(now));
    } else {
      cancelAnimationFrame(this.#request);
      this.#request = 0;
      this.#previous = null;
    }
  }

  /** @param {number} now */
  #frame(now) {
    const started = performance.now();
    const interval = Math.max(0, now - (this.#previous ?? now));
    if (this.mode === "playing" && interval > 0) {
      this.pane.play(Math.min(interval / 1000, LONGEST_FRAME) * (this.isSlow ? SLOW_MOTION : 1));
    }
    const status = this.status;
    const [width, height] = status.pixels;
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    this.#painter.paint(this.pane.draw(this.#isStale || status.isOver), this.pane.texts());
    if (interval > 0) {
      const frame = { interval, work: performance.now() - started };
      this.frames = [...this.frames.slice(1 - FRAMES_MEASURED), frame];
    }
    this.#request = 0;
    this.#previous = now;
    this.#isStale = false;
    this.#schedule(status);
    this.onDrawn(status);
  }
}

// The clock: it draws while something changes and is in sight, and at no other time.

/**
 * What the engine says of the pane. Times are seconds on the scene's clock.
 * @typedef {object} PaneStatus
 * @property {number} time
 * @property {number} start
 * @property {number} cracked
 * @property {number} end
 * @property {boolean} isOver
 * @property {number} shards
 * @property {number} falling
 * @property {boolean} isFull
 * @property {string} variant
 * @property {boolean} isGrid
 * @property {string | null} strength
 * @property {boolean} showsBonds
 * @property {number} yaw
 * @property {[number, number]} size Metres.
 * @property {[number, number]} pixels
 */

const SLOW_MOTION = 0.15;
/** Seconds. After a longer stall the break goes on from where it was, and does not leap. */
const LONGEST_FRAME = 0.1;
/** The speed that is shown is the mean of so many frames. */
const FRAMES_MEASURED = 20;

class Player {
  isPaused = false;
  isSlow = false;
  /** @type {{ interval: number, work: number }[]} Milliseconds, of the latest frames. */
  frames = [];
  /** @type {(status: PaneStatus) => void} Called after each frame. */
  onDrawn = () => {};
  #canvas;
  #painter;
  #isInSight = true;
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
    new IntersectionObserver((entries) => {
      this.#isInSight = entries.at(-1)?.isIntersecting ?? true;
      this.#schedule();
    }).observe(canvas);
    document.addEventListener("visibilitychange", () => this.#schedule());
    new ResizeObserver(() => this.fit()).observe(canvas);
    this.#followDensity();
  }

  /** @returns {PaneStatus} */
  get status() {
    return JSON.parse(this.pane.status());
  }

  get isStill() {
    return this.#request === 0;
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
  fit() {
    const { clientWidth, clientHeight } = this.#canvas;
    if (clientWidth > 0 && clientHeight > 0) this.pane.resize(clientWidth, clientHeight, devicePixelRatio);
    this.refresh();
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.isPaused = true;
    this.pane.seek(seconds);
    this.refresh();
  }

  /** A window that moves to another screen keeps its size and changes its density. */
  #followDensity() {
    const onChange = () => {
      this.fit();
      this.#followDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, { once: true });
  }

  #schedule({ isOver } = this.status) {
    const isPlaying = !this.isPaused && !isOver;
    if ((this.#isStale || isPlaying) && this.#isInSight && !document.hidden) {
      this.#request ||= requestAnimationFrame((now) => this.#frame(now));
    } else {
      cancelAnimationFrame(this.#request);
      [this.#request, this.#previous] = [0, null];
    }
  }

  /** @param {number} now */
  #frame(now) {
    const started = performance.now();
    const interval = Math.max(0, now - (this.#previous ?? now));
    if (!this.isPaused && interval > 0) {
      this.pane.play(Math.min(interval / 1000, LONGEST_FRAME) * (this.isSlow ? SLOW_MOTION : 1));
    }
    const status = this.status;
    const [width, height] = status.pixels;
    if (this.#canvas.width !== width || this.#canvas.height !== height)
      Object.assign(this.#canvas, { width, height });
    this.#painter.paint(this.pane.draw(this.#isStale || status.isOver), this.pane.texts());
    if (interval > 0)
      this.frames = [
        ...this.frames.slice(1 - FRAMES_MEASURED),
        { interval, work: performance.now() - started },
      ];
    [this.#request, this.#previous, this.#isStale] = [0, now, false];
    this.#schedule(status);
    this.onDrawn(status);
  }
}

// A slider that a finger can scroll past.
//
// A browser moves a slider as soon as a finger lands on it, before it knows whether the finger is
// going to scroll. So under a finger the new value is held back until it has moved sideways or lifted.

/** A finger that has moved so many CSS pixels sideways is dragging. */
const DRAG_DISTANCE = 8;
const SLIDER_KEYS = /^(Arrow|Page|Home$|End$)/;

class Slider {
  #input;
  #onMove;
  /** @type { { x: number, value: string } | null } Where a finger landed and the value before that, until its purpose is known. */
  #touch = null;

  /**
   * @param {string} id
   * @param {(input: HTMLInputElement) => void} onMove
   * @param {() => void} onGrab It is called before a pointer or a key can move it.
   */
  constructor(id, onMove, onGrab = () => {}) {
    const input = element(id, HTMLInputElement);
    this.#input = input;
    this.#onMove = onMove;
    input.addEventListener("input", () => this.#touch ?? onMove(input));
    input.addEventListener("keydown", ({ key }) => SLIDER_KEYS.test(key) && onGrab());
    input.addEventListener("pointerdown", ({ pointerType, clientX }) => {
      onGrab();
      if (pointerType === "touch") this.#touch = { x: clientX, value: input.value };
    });
    input.addEventListener("pointermove", ({ clientX }) => {
      if (this.#touch && Math.abs(clientX - this.#touch.x) > DRAG_DISTANCE) this.#acceptTouch();
    });
    input.addEventListener("pointerup", () => this.#acceptTouch());
    input.addEventListener("pointercancel", () => {
      if (this.#touch) input.value = this.#touch.value;
      this.#touch = null;
    });
  }

  #acceptTouch() {
    if (!this.#touch) return;
    this.#touch = null;
    this.#onMove(this.#input);
  }

  /**
   * Shows `value`. The range is widened if it must be, so that the value is never clamped.
   * @param {number} value
   * @param {string} text
   * @param {[number, number]} range
   */
  show(value, text, [least, most] = [Number(this.#input.min), Number(this.#input.max)]) {
    if (this.#touch) return;
    Object.assign(this.#input, { min: Math.min(least, value), max: Math.max(most, value), value });
    this.#input.setAttribute("aria-valuetext", text);
    const output = this.#input.parentElement?.querySelector("output");
    if (output) output.value = text;
  }
}

// Aiming at the glass, with a pointer or with the keyboard.

/** An arrow key moves the sight by this share of the canvas. */
const SIGHT_STEP = 0.025;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Glass this many CSS pixels from a click is hit all the same. A finger covers more. */
const POINTER_REACH = 10;
const FINGER_REACH = 22;

/**
 * @param {(across: number, down: number, reach: number) => void} strike It takes shares of the canvas, and CSS pixels.
 * @param {() => number[]} findGlass It returns a place where there is glass, in shares of the canvas.
 */
function listenToGlass(strike, findGlass) {
  const canvas = element("#glass", HTMLCanvasElement);
  const sight = element("#sight", HTMLElement);
  /** @type {number[] | null} Until the reader moves the sight, it goes to the glass each time. */
  let aim = null;
  let reach = POINTER_REACH;
  const aimed = () => (aim ?? findGlass()).map((share) => Math.min(1, Math.max(0, share)));
  const showSight = () => {
    const [across, down] = aimed();
    Object.assign(sight.style, { left: `${100 * across}%`, top: `${100 * down}%` });
    sight.hidden = false;
  };
  canvas.addEventListener("pointerdown", ({ pointerType }) => {
    reach = pointerType === "touch" ? FINGER_REACH : POINTER_REACH;
  });
  canvas.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    sight.hidden = true;
    strike((clientX - left) / width, (clientY - top) / height, reach);
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && showSight());
  canvas.addEventListener("blur", () => {
    sight.hidden = true;
    aim = null;
  });
  canvas.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    const [across, down] = aimed();
    if (way) aim = [across + way[0] * SIGHT_STEP, down + way[1] * SIGHT_STEP];
    else if (event.key === "Enter" || event.key === " ") strike(across, down, FINGER_REACH);
    else return;
    showSight();
    event.preventDefault();
  });
}

// Aiming at the glass, with a pointer or with the keyboard.

/** How far an arrow key moves the sight, as a share of the canvas. */
const SIGHT_STEP = 0.025;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Glass this many CSS pixels from a click is hit all the same. A finger covers more. */
const POINTER_REACH = 10;
const FINGER_REACH = 22;

/** @param {(across: number, down: number, reach: number) => void} strike It takes shares of the canvas, and CSS pixels. */
function listenToGlass(strike) {
  const canvas = element("#glass", HTMLCanvasElement);
  const sight = element("#sight", HTMLElement);
  let aim = [0.5, 0.4];
  let reach = POINTER_REACH;
  const showSight = () => {
    Object.assign(sight.style, { left: `${100 * aim[0]}%`, top: `${100 * aim[1]}%` });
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
  });
  canvas.addEventListener("keydown", (event) => {
    const way = ARROWS[event.key];
    if (way) aim = aim.map((share, axis) => Math.min(1, Math.max(0, share + way[axis] * SIGHT_STEP)));
    else if (event.key === "Enter" || event.key === " ") strike(aim[0], aim[1], FINGER_REACH);
    else return;
    showSight();
    event.preventDefault();
  });
}

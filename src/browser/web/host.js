// A transparent page in an article. The article's ground shows through if the ink can be read on it.
//
// The article's colours can be asked only from its own origin, and outside a sandbox. Anywhere else the
// page paints a ground of its own, as it does when it is opened by itself.

/** An article's colours are read again this many milliseconds after anything in it changes. */
const HOST_SETTLING = 60;
/** Ink is read well on a ground if their contrast is this ratio, which is what WCAG asks of text. */
const LEAST_CONTRAST = 4.5;
/** Black and white have the same contrast with a ground of this luminance. */
const MIDDLE_LUMINANCE = 0.179;

/**
 * Returns the luminance and the opacity of any CSS colour, both from 0 to 1.
 * @param {string} colour
 */
function measured(colour) {
  const context = contextOf(Object.assign(document.createElement("canvas"), { width: 1, height: 1 }));
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = Array.from(context.getImageData(0, 0, 1, 1).data, (level) => level / 255);
  return { luminance: 0.2126 * red ** 2.2 + 0.7152 * green ** 2.2 + 0.0722 * blue ** 2.2, opacity: alpha };
}

/**
 * Returns "dark" or "light", which a site may say in its styles, in a meta tag, or leave to the reader.
 * @param {Element} within
 */
function schemeOf(within) {
  const { colorScheme } = getComputedStyle(within);
  const meta = within.ownerDocument.querySelector("meta[name=color-scheme]")?.getAttribute("content");
  const offered = (colorScheme === "normal" ? meta : colorScheme) ?? "";
  const prefersDark = parent.matchMedia("(prefers-color-scheme: dark)").matches;
  return offered.includes("dark") && (prefersDark || !offered.includes("light")) ? "dark" : "light";
}

/**
 * Returns the luminance of what is behind `frame`.
 * @param {Element} frame
 */
function luminanceBehind(frame) {
  for (let box = /** @type {Element | null} */ (frame); box; box = box.parentElement) {
    const { backgroundColor, backgroundImage } = getComputedStyle(box);
    // A picture cannot be measured, but the article's own words can be read on it.
    if (backgroundImage !== "none")
      return measured(getComputedStyle(frame).color).luminance > MIDDLE_LUMINANCE ? 0 : 1;
    const { luminance, opacity } = measured(backgroundColor);
    if (opacity > 0.5) return luminance;
  }
  return schemeOf(frame.ownerDocument.documentElement) === "dark" ? 0 : 1;
}

/**
 * Sets the page's colours to suit its article, now and whenever that changes its own.
 * @param {string | null} authorsInk If there is none, the ink is black or white as the article needs.
 * @param {(isLight: boolean) => void} onInk It is told whether the ground that the ink must suit is light.
 */
function followHost(authorsInk, onInk) {
  const root = document.documentElement;
  const frame = window.frameElement;
  const preference = parent !== window && matchMedia("(prefers-color-scheme: dark)");
  if (!preference) return;
  /** @type {boolean | null} */
  let wasLight = null;
  const suit = () => {
    const behind = frame ? luminanceBehind(frame) : Number(!preference.matches);
    const isLight = behind > MIDDLE_LUMINANCE;
    const ink = authorsInk ?? (isLight ? "#000" : "#fff");
    const luminances = [measured(ink).luminance + 0.05, behind + 0.05];
    const canBeRead = Math.max(...luminances) / Math.min(...luminances) >= LEAST_CONTRAST;
    root.classList.toggle("see-through", frame !== null && canBeRead);
    // A browser paints a frame solid unless its colour scheme is that of the page around it.
    if (frame) root.style.colorScheme = schemeOf(frame);
    if (authorsInk || isLight === wasLight) return;
    wasLight = isLight;
    root.style.setProperty("--ink", ink);
    root.style.setProperty("--solid-ground", isLight ? "#fff" : "#000");
    onInk(isLight);
  };
  suit();
  preference.addEventListener("change", suit);
  if (frame) watchHost(frame.ownerDocument, suit);
}

/**
 * A theme switch may set a class, swap a style sheet, tick a box, or fade from one colour to the other.
 * @param {Document} article
 * @param {() => void} onChange
 */
function watchHost(article, onChange) {
  let timer = 0;
  const soon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      onChange();
    }, HOST_SETTLING);
  };
  new MutationObserver(soon).observe(article, { attributes: true, childList: true, subtree: true });
  for (const kind of ["change", "load", "transitionend"]) article.addEventListener(kind, soon, true);
  parent.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", soon);
}

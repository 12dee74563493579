// Finding the page's elements, and changing them in ways that suit a screen reader.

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

/**
 * A screen reader speaks a live region whenever it is set, so it is set only when it changes.
 * @param {string} selector
 * @param {string} text
 */
function setText(selector, text) {
  const target = element(selector, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * It only marks the control, since a disabled one loses the focus, and a reader on a keyboard loses their place.
 * @param {string} selector
 * @param {boolean} isEnabled
 */
function setEnabled(selector, isEnabled) {
  element(selector, HTMLElement).setAttribute("aria-disabled", String(!isEnabled));
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

// Finding the page's elements, and its one line of advice.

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
 * A control that is truly disabled loses the focus, and a keyboard's reader their place.
 * @param {string} selector
 * @param {boolean} isEnabled
 */
function setEnabled(selector, isEnabled) {
  element(selector, HTMLElement).setAttribute("aria-disabled", String(!isEnabled));
}

function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

// @ts-check
// Our end of the line to hooks.js: shadow roots, listeners and timers.

/** @type {WeakMap<Element, ShadowRoot>} */
const shadows = new WeakMap();
/** @type {WeakMap<Element, Set<string>>} */
const listeners = new WeakMap();
/** @type {Node | undefined} */
let courier;

/** Puts a question to the page's world, and reports whether the answer is yes.
 * @param {"listeners" | "timers" | "background" | "begin" | "end"} question */
function ask(question) {
  return !dispatchEvent(new CustomEvent("turnout:ask", { detail: question, cancelable: true }));
}

/** @param {Event} event */
function noteListener(event) {
  if (!(event instanceof CustomEvent && event.target instanceof Element)) return;
  listeners.set(event.target, (listeners.get(event.target) ?? new Set()).add(event.detail));
  event.preventDefault();
}

/** @param {Event} event */
function receiveCourier(event) {
  if (event instanceof FocusEvent && event.relatedTarget instanceof Node) courier = event.relatedTarget;
}

function followCourier() {
  if (courier?.parentNode instanceof ShadowRoot) enterRoot(courier.parentNode);
}

/** @param {ShadowRoot} root */
function enterRoot(root) {
  shadows.set(root.host, root);
  root.addEventListener("turnout:listens", noteListener, true);
  watchRoot(root);
}

/** Returns an element's shadow root, open or closed.
 * @param {Element} el */
function shadowOf(el) {
  if (el.shadowRoot && !shadows.has(el)) enterRoot(el.shadowRoot); // declared in the markup
  return shadows.get(el);
}

/** @type {(el: Element, ...types: string[]) => boolean} */
function listensFor(el, ...types) {
  const heard = listeners.get(el);
  return types.some((type) => heard?.has(type) || el.hasAttribute("on" + type));
}

/** Starts listening. It is harmless to repeat, which a rewritten document needs. */
function openBridge() {
  addEventListener("turnout:listens", noteListener, true);
  addEventListener("turnout:courier", receiveCourier);
  addEventListener("turnout:root", followCourier);
}

// @ts-check
// The tree as it is drawn, with shadow roots and slots flattened, and its text.

// Text is gathered up to here. Go shortens it much further once secrets are masked.
const TEXT_LIMIT = 1500;
const UNREAD = new Set(["script", "style", "noscript", "template", "head", "title", "desc", "defs", "datalist"]);
const FIELDS = "input:not([type=hidden]), select, textarea";
const BUTTONS = "button, [role=button], input[type=submit], input[type=button], input[type=image]";
const CONTROLS = `a[href], summary, ${FIELDS}, ${BUTTONS}`;

/** @type {(node: Node) => Iterable<Node>} */
function childrenOf(node) {
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  if (assigned.length) return assigned;
  if (node instanceof HTMLDetailsElement && !node.open) return node.querySelectorAll(":scope > summary");
  const children = [];
  for (let child = ((node instanceof Element && shadowOf(node)) || node).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

/** @type {(node: Node) => Element | null} */
function parentOf(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadows.get(parent)?.querySelectorAll("slot") ?? [];
  for (const slot of slots) if (slot.name === (node instanceof Element ? node.slot : "")) return slot;
  return parent;
}

/** Returns the nearest of el and its ancestors that passes a test.
 * @type {(el: Element | null, test: (el: Element) => unknown) => Element | null} */
function nearest(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** @type {(outer: Element, inner: Element | null) => boolean} */
const encloses = (outer, inner) => outer.contains(inner) || nearest(inner, (el) => el === outer) !== null;

/** @type {(el: Element, name: string) => string} */
const attr = (el, name) => el.getAttribute(name) ?? "";

/** Reports whether a link has its address and no other attribute. Unlike el.attributes, this leaves no object behind.
 * @type {(el: Element) => boolean} */
const isBare = (el) => el.getAttributeNames().length === 1;

/** @type {(text: string) => string} */
const tidy = (text) => text.replace(/[\s\u200b]+/g, " ").trim();

/** @type {(text: string) => boolean} */
const hasWords = (text) => /[\p{L}\d]/u.test(text);

/** @type {(el: Element) => boolean} */
const isShown = (el) => el.checkVisibility({ visibilityProperty: true, opacityProperty: true });

/** Reports whether a box is more than the speck to which hidden things are shrunk.
 * @type {(box: DOMRect) => boolean} */
const hasArea = (box) => box.width > 1 && box.height > 1;

/** @type {Map<string, {width: number, height: number}>} asking the window is slow enough to matter over thousands of links */
const viewports = new Map();

/** @type {(box: DOMRect) => boolean} */
function inViewport(box) {
  const { width, height } = viewports.get("") ?? remembered(viewports, "", () => ({ width: innerWidth, height: innerHeight }));
  return box.top < height && box.bottom > 0 && box.right > 0 && box.left < width;
}

/** Returns the elements that an attribute such as aria-labelledby refers to.
 * @type {(el: Element, name: string) => Element[]} */
function referred(el, name) {
  const ids = el.getAttribute(name);
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  return ids && el.isConnected ? ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []) : [];
}

/** Returns the text drawn in el, on one line, without that of the elements that skip matches.
 * @type {(el: Element, skip?: string, limit?: number) => string} */
function textOf(el, skip = "", limit = TEXT_LIMIT) {
  if (!el.firstElementChild && !shadowOf(el) && el.localName !== "slot") return tidy(el.textContent ?? "").slice(0, limit);
  let text = "";
  /** @param {Element} parent */
  const gather = (parent) => {
    for (const node of childrenOf(parent)) {
      if (text.length > limit) return;
      if (node instanceof Text) text += node.data.replace(/\s+/g, " ");
      if (
        !(node instanceof Element) ||
        UNREAD.has(node.localName) ||
        node.matches("select, textarea") ||
        (skip && node.matches(skip))
      )
        continue;
      const { display, visibility } = getComputedStyle(node);
      if (display === "none" || visibility === "hidden") continue;
      const gap = (display === "inline" || display === "contents") && node.localName !== "br" ? "" : " ";
      text += gap;
      gather(node);
      text += gap;
    }
  };
  gather(el);
  return tidy(text).slice(0, limit);
}

/** Returns what a pointer at a point would touch, inside shadow roots too.
 * @type {(x: number, y: number) => Element | null} */
function elementAt(x, y) {
  for (let el = document.elementFromPoint(x, y); ;) {
    const inner = el && shadowOf(el)?.elementFromPoint(x, y);
    if (!inner || inner === el || inner.getRootNode() === el?.getRootNode()) return el;
    el = inner;
  }
}

function focusedElement() {
  let el = document.activeElement;
  for (let inner; el && (inner = shadowOf(el)?.activeElement);) el = inner;
  return el;
}

/** Returns a field's label elements. Unlike el.labels, it does not search the document once for each field.
 * @type {(el: Element) => Element[]} */
function labelsOf(el) {
  const wrapping = el.closest("label");
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const index = remembered(labelIndexes, root, () =>
    Map.groupBy(root.querySelectorAll("label[for]"), (label) => attr(label, "for")),
  );
  const named = (el.id && index.get(el.id)) || [];
  return wrapping && !named.includes(wrapping) && wrapping.control === el ? [...named, wrapping] : named;
}

/** @type {Map<Node, Map<string, Element[]>>} */
const labelIndexes = new Map();
/** @type {Set<Map<unknown, unknown>>} */
const memos = new Set();

/** Computes a value once for each look at the page.
 * @type {<K, V>(cache: Map<K, V>, key: K, compute: () => V) => V} */
function remembered(cache, key, compute) {
  memos.add(cache);
  const value = cache.get(key) ?? compute();
  cache.set(key, value);
  return value;
}

function lookAfresh() {
  for (const cache of memos) cache.clear();
}

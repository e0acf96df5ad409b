// @ts-check
// Tells what an action changed from what would have changed anyway.

const RESTLESS_MS = 3000; // a node that changed by itself twice, the last time this recently, will again
const NEARBY_ELEMENTS = 400; // how many elements around a target are checked for appearing by CSS alone
const FEEDBACK = /focus|hover|ripple|touched|pristine|dirty|^(tabindex|aria-describedby|data-pressed|data-active)$/i;
const CLOCK = /\d:\d\d:\d\d/;

/** @type {Map<Node, {times: number, last: number}>} */
const restless = new Map();

/** @type {(record: MutationRecord) => Node} */
const subjectOf = ({ type, target }) => (type === "characterData" ? (target.parentNode ?? target) : target);

/** @type {(records: MutationRecord[]) => void} */
function noteRestless(records) {
  const now = performance.now();
  for (const [node, { last }] of restless) {
    if (now - last <= RESTLESS_MS) break;
    restless.delete(node);
  }
  for (const node of new Set(records.map(subjectOf))) {
    const times = (restless.get(node)?.times ?? 0) + 1;
    restless.delete(node); // so that the map stays in order of time
    restless.set(node, { times, last: now });
  }
}

/** @type {(node: Node) => boolean} */
function isRestless(node) {
  const seen = restless.get(node);
  return (
    seen !== undefined &&
    performance.now() - seen.last <= RESTLESS_MS &&
    (seen.times > 1 || (!node.firstChild?.nextSibling && CLOCK.test(node.textContent ?? "")))
  );
}

/** @type {(el: Element) => boolean} */
const holdsRestless = (el) =>
  [...restless.keys()].some(
    (node) => node !== el.parentNode && el.contains(node) && isRestless(node) && !(node instanceof Element && node.matches(ROWS)),
  );

/** @type {(name: string, value: string | null) => string | null} */
function essenceOf(name, value) {
  if (name === "class")
    return (value ?? "")
      .split(/\s+/)
      .filter((token) => token && !FEEDBACK.test(token))
      .sort()
      .join(" ");
  return name === "style" ? (value ?? "") : value;
}

/** @type {(node: Node) => boolean} */
const isContent = (node) =>
  node instanceof Element
    ? !UNREAD.has(node.localName) && !/ripple/i.test(attr(node, "class"))
    : node instanceof Text && node.data.trim() !== "";

/** Reports whether mutations left the document different, not merely redrawn as it was.
 * @type {(records: MutationRecord[]) => boolean} */
function netChange(records) {
  /** @type {Map<Node, Set<string | null>>} */
  const compared = new Map();
  /** @type {Set<Node>} */
  const added = new Set();
  /** @type {Node[]} */
  const removed = [];
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (document.head?.contains(target)) continue;
    if (type === "childList") {
      for (const node of removedNodes) if (!added.delete(node)) removed.push(node);
      for (const node of addedNodes) added.add(node);
      continue;
    }
    const names = compared.get(target) ?? new Set();
    if (names.has(attributeName) || !target.isConnected) continue;
    compared.set(target, names.add(attributeName));
    if (!(target instanceof Element) || !attributeName) {
      if (target.nodeValue !== oldValue) return true;
    } else if (
      !FEEDBACK.test(attributeName) &&
      essenceOf(attributeName, oldValue) !== essenceOf(attributeName, target.getAttribute(attributeName))
    ) {
      return true;
    }
  }
  if (removed.some((node) => added.has(node))) return true; // moved
  const came = [...added].filter(
    (node) => node.isConnected && isContent(node) && (!(node instanceof Element) || node.checkVisibility() || node.firstChild),
  );
  const went = removed.filter(isContent);
  return came.length !== went.length || came.some((node, i) => !node.isEqualNode(went[i] ?? null));
}

/** Sums up what can change with no mutation: the address, fields' values, and what CSS shows near a target.
 * @type {(target: Element | null, withFocus: boolean) => string} */
function quietState(target, withFocus) {
  const state = [
    location.href,
    document.title,
    ...[...document.querySelectorAll(FIELDS)].map((el) => heldBy(el) + isTicked(el)),
  ];
  for (const around of target ? [target, parentOf(target) ?? target] : []) {
    const elements = document.createTreeWalker(around, NodeFilter.SHOW_ELEMENT);
    for (let n = 0, el; n < NEARBY_ELEMENTS && (el = /** @type {Element | null} */ (elements.nextNode())); n++) {
      if (
        isShown(el) &&
        !el.closest("[class*=ripple i]") &&
        hasArea(el.getBoundingClientRect()) &&
        el.getBoundingClientRect().right > 0
      )
        state.push(el.localName);
    }
  }
  const focused = withFocus ? focusedElement() : null;
  if (focused)
    state.push(formID(focused), String(getSelection()), "selectionStart" in focused ? String(focused.selectionStart) : "");
  return state.join("\n");
}

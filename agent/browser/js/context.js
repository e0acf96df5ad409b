// @ts-check
// What tells a control from its look-alikes, and the IDs that tie it to that meaning.

/**
 * @typedef {object} Meaning
 * @property {string} id
 * @property {Element} el
 * @property {string} role
 * @property {string} name
 * @property {string} url
 * @property {string} context
 * @property {Element | null} source where the context was read; the element itself if beside it
 */

const ROWS = "tr, li, article, [role=row], [role=listitem], [role=article]";
const GROUPS = "fieldset, [role=radiogroup], [role=group]";
const STALE = "turnout: stale"; // which Go turns into agent.ErrStale
const CONTEXT_LEVELS = 8; // how far above a control its row may be

/** @type {Map<string, Meaning>} */
const meanings = new Map();
/** @type {WeakMap<Element, Meaning[]>} an element may be both a list and a clickable */
const latestMeanings = new WeakMap();
/** @type {Map<Element, string>} */
const contexts = new Map();
let lastID = 0;

/** @type {(source: Element | null, el: Element) => string} */
function contextIn(source, el) {
  if (!source) return "";
  if (source === el) return textBefore(el);
  return remembered(contexts, source, () => {
    const legend = source.matches(GROUPS) && source.querySelector(":scope > legend");
    if (legend) return textOf(legend);
    return (
      (source.matches(GROUPS) && nameOf(source, "region")) ||
      textOf(source, `${BUTTONS}, [role=menu], [role=listbox], [contenteditable]`) ||
      (source.matches(ROWS) ? fixedValueIn(source, el) : "")
    );
  });
}

/** Returns what the markup put in a row's first field, for a row that has no text.
 * @type {(row: Element, el: Element) => string} */
function fixedValueIn(row, el) {
  const field = row.querySelector("input[type=text][value], input:not([type])[value]");
  return field && !el.matches(FIELDS) && !isSecret(field) ? attr(field, "value") : "";
}

/** Returns the nearest text before a control, for look-alikes that share one parent.
 * @type {(el: Element) => string} */
function textBefore(el) {
  /** @type {Node | null} */
  let node = el;
  for (let steps = 0; node && steps < CONTEXT_LEVELS; steps++) {
    const previous = /** @type {Node | null} */ (node.previousSibling);
    node = previous ?? node.parentElement;
    const text =
      previous instanceof Text
        ? tidy(previous.data)
        : previous instanceof Element && !previous.matches(BUTTONS) && isShown(previous)
          ? textOf(previous, BUTTONS)
          : "";
    if (hasWords(text) && text !== textOf(el)) return text.slice(0, TEXT_LIMIT);
  }
  return "";
}

/** Returns the element whose text is a control's context. twins are the look-alikes next to it.
 * @type {(el: Element, role: string, name: string, twins: Element[]) => Element | null} */
function contextSource(el, role, name, twins) {
  /** @type {(source: Element | null) => boolean} */
  const tells = (source) => hasWords(contextIn(source, el).replace(name, ""));
  if (COLLECTION_ROLES.has(role)) return null; // their rows change as they are read
  if (!twins.length) {
    if (role === "link" || role === "option") return null;
    const row = parentOf(el)?.closest(TICK_ROLES.has(role) || VALUE_ROLES.has(role) ? `${GROUPS}, tr, [role=row]` : ROWS) ?? null;
    return tells(row) ? row : null;
  }
  let outer = parentOf(el);
  for (let level = 0; outer && level < CONTEXT_LEVELS; level++, outer = parentOf(outer)) {
    const box = outer;
    if (twins.some((twin) => encloses(box, twin))) break;
    if (!tells(box)) continue;
    // A cell or a toolbar says the same in every row, so look further out.
    const row = box.closest(ROWS);
    if (row && !twins.some((twin) => encloses(row, twin))) return row;
    if (textOf(box, CONTROLS) || !parentOf(box) || twins.some((twin) => parentOf(box)?.contains(twin))) return box;
  }
  return el;
}

/** Reports whether two readings of an element say the same, but for a clock ticking in it.
 * @type {(a: string, b: string, el: Element | null) => boolean} */
const readsSame = (a, b, el) =>
  a === b || (el !== null && a.replace(/\d+/g, "0") === b.replace(/\d+/g, "0") && holdsRestless(el));

/** @type {(meaning: Meaning) => boolean} */
function stillHolds({ el, role, name, url, source, context }) {
  if (!el.isConnected || (source && !encloses(source, el))) return false;
  return readsSame(nameOf(el, role), name, el) && urlOf(el, role) === url && readsSame(contextIn(source, el), context, source);
}

/** Returns the ID of a control with this meaning: the one it had, if the meaning is the same.
 * @type {(meaning: Meaning) => string} */
function identify(meaning) {
  const earlier = latestMeanings.get(meaning.el) ?? [];
  const old = earlier.find(({ role }) => role === meaning.role);
  const same =
    old && ((old.name === meaning.name && old.url === meaning.url && old.context === meaning.context) || stillHolds(old));
  meaning.id = same ? old.id : String(++lastID);
  meanings.set(meaning.id, meaning);
  latestMeanings.set(meaning.el, earlier.length ? [...earlier.filter((other) => other !== old), meaning] : [meaning]);
  return meaning.id;
}

/** Returns the element that an ID stands for. It throws if that is gone.
 * @type {(id: string) => Element} */
function elementOf(id) {
  const el = meanings.get(id)?.el;
  if (!el?.isConnected) throw new Error(STALE);
  return el;
}

/** Throws unless an ID still means what it did when it was observed.
 * @type {(id: string) => void} */
function confirmMeaning(id) {
  lookAfresh();
  const meaning = meanings.get(id);
  if (!meaning || !stillHolds(meaning) || !faceOf(meaning.el).checkVisibility()) throw new Error(STALE);
}

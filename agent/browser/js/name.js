// @ts-check
// What a person would call a control.

const LABEL_LENGTH = 120; // longer text beside a field is prose, not its label
const LABEL_LEVELS = 4; // how far above a field its label may be

/** @type {(el: Element, role: string) => string} */
function nameOf(el, role) {
  if (role === "link" && isBare(el)) return textOf(el) || pictureName(el);
  const given =
    tidy(
      referred(el, "aria-labelledby")
        .map((label) => (label === el && VALUE_ROLES.has(role) ? "" : textOf(label)))
        .join(" "),
    ) || tidy(attr(el, "aria-label"));
  if (given) return given;
  if (el instanceof HTMLInputElement && /^(submit|reset|button|image)$/.test(el.type)) {
    return tidy(el.alt || el.value || el.title) || (el.type === "reset" ? "Reset" : el.type === "button" ? "" : "Submit");
  }
  if (isField(el, role)) {
    const label = tidy(
      labelsOf(el)
        .map((label) => textOf(label, "button, [role=listbox]"))
        .join(" "),
    );
    return label || labelBeside(el, TICK_ROLES.has(role)) || tidy(placeholderOf(el) || attr(el, "title"));
  }
  if (COLLECTION_ROLES.has(role)) return captionOf(el);
  const text = textOf(el, role === "treeitem" || role === "menuitem" ? "ul, [role=group], [role=menu]" : "");
  if (text) return text;
  return (
    (TICK_ROLES.has(role) &&
      (labelsOf(el)
        .map((label) => textOf(label))
        .join(" ") ||
        labelBeside(el, true))) ||
    pictureName(el)
  );
}

/** @type {(el: Element) => string} */
const placeholderOf = (el) => attr(el, "placeholder") || attr(el, "aria-placeholder") || attr(el, "data-placeholder");

/** @type {(el: Element) => string} */
function captionOf(el) {
  const caption = el instanceof HTMLTableElement ? el.caption : null;
  const heading = caption ?? (el.previousElementSibling?.matches("h1, h2, h3, h4, h5, h6") ? el.previousElementSibling : null);
  return heading ? textOf(heading) : "";
}

/** Returns the text that stands before a field, or after a box, with no other control between.
 * @type {(field: Element, isBox: boolean) => string} */
function labelBeside(field, isBox) {
  /** @type {Element | null} */
  let el = field;
  for (let level = 0; el && el !== document.body && level < LABEL_LEVELS; level++, el = parentOf(el)) {
    const text = (isBox && textBeside(el, "nextSibling")) || textBeside(el, "previousSibling");
    if (text)
      return text.length <= LABEL_LENGTH &&
        (level === 0 || !placeholderOf(field) || el.previousElementSibling?.matches("label, td, th, dt"))
        ? text
        : "";
    if (
      el.nextElementSibling?.matches("label:not([for]):not(:has(input, select, textarea))") &&
      !el.nextElementSibling.nextElementSibling
    )
      return textOf(el.nextElementSibling);
    if (el.previousElementSibling?.matches(`${FIELDS}, :has(${FIELDS})`)) break;
  }
  return "";
}

/** @type {(el: Element, side: "previousSibling" | "nextSibling") => string} */
function textBeside(el, side) {
  for (let node = el[side]; node; node = node[side]) {
    if (
      node instanceof Element &&
      (node.matches(`${FIELDS}, ${BUTTONS}, h1, h2, nav, label[for]`) || node.querySelector(FIELDS))
    ) {
      if (node instanceof HTMLLabelElement && !node.control) return textOf(node);
      if (isShown(node)) return "";
    }
    const text = node instanceof Text ? tidy(node.data) : node instanceof Element && isShown(node) ? textOf(node) : "";
    if (hasWords(text)) return text;
  }
  return "";
}

/** Returns what the author called a control that shows only a picture.
 * @type {(el: Element) => string} */
function pictureName(el) {
  const inner = el.querySelector("[alt]:not([alt='']), [aria-label], [title], title");
  const own = attr(el, "alt") || attr(el, "title") || attr(el, "data-tooltip") || attr(el, "data-tooltip-content");
  return tidy(
    own || (inner ? attr(inner, "alt") || attr(inner, "aria-label") || attr(inner, "title") || (inner.textContent ?? "") : ""),
  );
}

/** @type {(el: Element, role: string, name: string) => string} */
function hintOf(el, role, name) {
  const parts = [attr(el, "title")];
  if (isField(el, role)) {
    parts.push(placeholderOf(el), attr(el, "name") || (name ? "" : el.id));
    if (role === "slider")
      parts.push(
        `${attr(el, "min") || attr(el, "aria-valuemin") || 0} to ${attr(el, "max") || attr(el, "aria-valuemax") || 100}`,
      );
  } else if (COLLECTION_ROLES.has(role)) {
    parts.push(textOf(rowsOf(el)[0] ?? el));
  } else if (!hasWords(name)) {
    parts.push(iconWords(el), looksOf(el));
  } else if (el instanceof SVGTextElement) {
    parts.push(looksOf(el));
  } else if (el.hasAttribute("aria-label")) {
    parts.push(textOf(el));
  }
  return [...new Set(parts.map(tidy))].filter((part) => part && part !== name).join(", ");
}

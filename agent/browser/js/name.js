// @ts-check
// What a person would call a control.

const LABEL_LENGTH = 120; // longer text beside a field is prose, not its label
const LABEL_LEVELS = 4; // how far above a field its label may be
const SHAPES = "circle, ellipse, rect, polygon, polyline, path, line, text, image, use";
const VALUE_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);
const TICK_ROLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);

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
  if (VALUE_ROLES.has(role) || el.localName === "input") {
    const label = tidy(
      labelsOf(el)
        .map((label) => textOf(label, "button, [role=listbox]"))
        .join(" "),
    );
    return label || labelBeside(el, TICK_ROLES.has(role)) || tidy(placeholderOf(el) || attr(el, "title"));
  }
  if (role === "table" || role === "list" || role === "region") return captionOf(el);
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
    if (/[\p{L}\d]/u.test(text)) return text;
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

const STYLING_WORDS =
  /^(fa[srlbd]?|bi|mdi|ui|js|svg|img|png|gif|jpe?g|icons?|octicon|glyphicon|lucide|material|btn|button|solid|regular|outlined?|sm|md|lg|xs|xl|fw|flex|inline|block|items|center|text|bg|rounded|[a-z]|p[xytblr]|m[xytblr])$/;

/** Returns the words in an icon's classes and file name: "trash" for class="fa fa-trash".
 * @type {(el: Element) => string} */
function iconWords(el) {
  const sources = [el, ...Array.prototype.slice.call(el.querySelectorAll("i, svg, use, img, span"), 0, 3)].flatMap(
    (/** @type {Element} */ part) => {
      const style = getComputedStyle(part);
      const file =
        attr(part, "src") ||
        attr(part, "href") ||
        attr(part, "xlink:href") ||
        /url\("(.*?)"/.exec(style.backgroundImage + style.content)?.[1] ||
        "";
      return [
        attr(part, "data-icon"),
        file.startsWith("data:") || part.localName === "a" ? "" : (file.split("?")[0]?.split(/[/#]/).pop() ?? ""),
        attr(part, "class"),
        part.id,
      ];
    },
  );
  const words = sources
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return [...new Set(words.filter((word) => /^[a-z]+$/.test(word) && !STYLING_WORDS.test(word)))].slice(0, 6).join(" ");
}

/** @type {[number, string][]} the hue at which each colour ends */
const HUES = [
  [15, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [195, "cyan"],
  [260, "blue"],
  [290, "purple"],
  [320, "magenta"],
  [345, "pink"],
  [360, "red"],
];

/** Returns the everyday name of a computed colour, or "" for none.
 * @type {(color: string) => string} */
function colorName(color) {
  const [r = 0, g = 0, b = 0, alpha = 1] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  if (!color.startsWith("rgb") || alpha === 0) return "";
  const high = Math.max(r, g, b);
  const low = Math.min(r, g, b);
  if (high - low < 24) return high < 50 ? "black" : low > 230 ? "white" : "grey";
  const sextant = high === r ? (g - b) / (high - low) : high === g ? 2 + (b - r) / (high - low) : 4 + (r - g) / (high - low);
  const hue = HUES.find(([end]) => (sextant * 60 + 360) % 360 < end)?.[1] ?? "";
  /** @type {Record<string, string | false>} */
  const shades = {
    red: low > 170 && "pink",
    orange: high < 170 && "brown",
    yellow: high < 150 && "olive",
    magenta: high < 170 && "purple",
  };
  return shades[hue] || hue;
}

/** Returns the colour and shape of something with no text: "blue circle".
 * @type {(el: Element) => string} */
function looksOf(el) {
  const style = getComputedStyle(el);
  const { width, height } = el.getBoundingClientRect();
  const even = Math.abs(width - height) < 2;
  let shape = even ? (parseFloat(style.borderRadius) >= Math.min(50, width / 2) ? "circle" : "square") : "rectangle";
  const drawn = el instanceof SVGElement && el.matches(SHAPES);
  if (drawn && el.localName !== "rect")
    shape = el instanceof SVGPolygonElement && el.points.length === 3 ? "triangle" : el.localName;
  const color = drawn ? colorName(style.fill) || colorName(style.stroke) : colorName(style.backgroundColor);
  if (drawn) return tidy(`${color} ${shape} ${Math.round(Math.max(width, height))}px`);
  return color && !el.firstElementChild && el.localName !== "button" ? `${color} ${shape}` : "";
}

/** @type {(el: Element, role: string, name: string) => string} */
function hintOf(el, role, name) {
  const parts = [attr(el, "title")];
  if (VALUE_ROLES.has(role) || el.localName === "input") {
    parts.push(placeholderOf(el), attr(el, "name") || (name ? "" : el.id));
    if (role === "slider")
      parts.push(
        `${attr(el, "min") || attr(el, "aria-valuemin") || 0} to ${attr(el, "max") || attr(el, "aria-valuemax") || 100}`,
      );
  } else if (role === "table" || role === "list" || role === "region") {
    parts.push(textOf(rowsOf(el)[0] ?? el));
  } else if (!/[\p{L}\d]/u.test(name)) {
    parts.push(iconWords(el), looksOf(el));
  } else if (el instanceof SVGTextElement) {
    parts.push(looksOf(el));
  } else if (el.hasAttribute("aria-label")) {
    parts.push(textOf(el));
  }
  return [...new Set(parts.map(tidy))].filter((part) => part && part !== name).join(", ");
}

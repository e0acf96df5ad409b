// @ts-check
// Which elements are controls, and what can be done to them.

const VALUE_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);
const TICK_ROLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);
const COLLECTION_ROLES = new Set(["table", "list", "region"]);
const WIDGET_ROLES = new Set([...VALUE_ROLES, ...TICK_ROLES, "button", "link", "menuitem", "option", "tab", "treeitem"]);
/** @type {Record<string, string>} */
const INPUT_ROLES = {
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
  submit: "button",
  reset: "button",
  button: "button",
  image: "button",
  file: "button",
};
// Attributes by which libraries that listen on the document find their targets.
const WIRED =
  "[data-action], [data-toggle], [data-bs-toggle], [data-click], [data-href], [ng-click], [jsaction], [phx-click], [hx-get], [hx-post], [hx-delete], [aria-haspopup], [aria-expanded]";
const DRAG_CLASSES = /(^|[\s_-])(draggable|sortable-handle|drag-handle|slider-handle|resizable-handle)($|\s)/;
const DROP_CLASSES = /drop-?(zone|area|target|pable)/i;
const UPLOAD_WORDS =
  /\b(upload|attach|browse|import|(choose|select|add|pick|change) (an? |your )?(file|photo|image|picture|document|avatar)s?|drop files?)\b/i;
const APP_ROOT_LISTENERS = 9; // an element that listens for this many kinds of event is a framework's root

/** @type {(el: Element, role: string) => boolean} */
const isField = (el, role) => VALUE_ROLES.has(role) || el.localName === "input";

/** @type {(el: Element) => boolean} */
const isAppRoot = (el) => (listeners.get(el)?.size ?? 0) >= APP_ROOT_LISTENERS;

/** @type {(el: Element) => boolean} */
function isEditor(el) {
  return el instanceof HTMLElement && el.isContentEditable && (el === document.body || !el.parentElement?.isContentEditable);
}

/** Returns the role of a control that says what it is, or "".
 * @type {(el: Element) => string} */
function declaredRole(el) {
  const role = el.getAttribute("role")?.split(" ")[0] ?? "";
  if (WIDGET_ROLES.has(role)) return role;
  switch (el.localName) {
    case "a":
    case "area":
      return el.hasAttribute("href") || el.hasAttribute("xlink:href") ? "link" : "";
    case "button":
    case "summary":
      return "button";
    case "select":
      return el.hasAttribute("multiple") ? "listbox" : "combobox";
    case "textarea":
      return "textbox";
    case "input":
      return INPUT_ROLES[/** @type {HTMLInputElement} */ (el).type] ?? "textbox";
  }
  return (el.hasAttribute("contenteditable") || el === document.body) && isEditor(el) ? "textbox" : "";
}

/** @type {(el: Element) => boolean} */
const takesClicks = (el) => listensFor(el, "click", "mousedown", "mouseup", "pointerdown", "pointerup") && !isAppRoot(el);

/** @type {(el: Element, cursor: string) => boolean} */
const isDraggable = (el, cursor) =>
  attr(el, "draggable") === "true" || /^(grab|move|all-scroll|.*-resize)$/.test(cursor) || DRAG_CLASSES.test(attr(el, "class"));

/** @type {(el: Element) => boolean} */
const isDropZone = (el) => (listensFor(el, "drop", "dragover") && !isAppRoot(el)) || DROP_CLASSES.test(attr(el, "class"));

/** Returns the verbs of an element that does not say what it is.
 * cursor is set only where a cursor begins, not where it is inherited.
 * @type {(el: Element, cursor: string) => string[]} */
function scriptedVerbs(el, cursor) {
  const verbs = [];
  if (isDraggable(el, cursor)) verbs.push("drag");
  if (cursor === "pointer") verbs.push("click");
  if (!listeners.has(el) && !el.hasAttributes()) return verbs;
  const focusable = /^\d/.test(attr(el, "tabindex")) && !el.matches("pre, main, [role=tabpanel], [role=region], [role=dialog]");
  if (cursor !== "pointer" && (focusable || takesClicks(el) || el.matches(WIRED))) verbs.push("click");
  if (isAppRoot(el)) return verbs;
  if (!verbs.includes("drag") && listensFor(el, "mousedown", "pointerdown", "dragstart") && !listensFor(el, "click"))
    verbs.push("drag");
  if (listensFor(el, "dblclick")) verbs.push("double_click");
  if (listensFor(el, "contextmenu")) verbs.push("right_click");
  if (listensFor(el, "mouseenter", "mouseover", "pointerenter", "pointerover")) verbs.push("hover");
  if (focusable && listensFor(el, "keydown")) verbs.push("press");
  return verbs;
}

/** Returns the items on whose behalf a container listens: the rows of a list, the shapes of a drawing.
 * @type {(el: Element) => Element[]} */
function delegatesOf(el) {
  if (el.localName === "svg") return el.getBoundingClientRect().width > 64 ? [...el.querySelectorAll(SHAPES)] : [];
  if (el.matches("li, tr") || !el.firstElementChild) return [];
  const items = [
    ...el.querySelectorAll(
      ":scope > li, :scope > :is(ul, ol) > li, :scope > tr, :scope > tbody > tr, :scope > table > tbody > tr",
    ),
  ];
  if (items.length)
    return items.flatMap((item) =>
      item.querySelector("td[data-date], td[data-day], td[data-value], td.day") ? [...item.children] : item,
    );
  const first = el.firstElementChild;
  const marked = first.className !== "" || Object.keys(/** @type {HTMLElement} */ (first).dataset ?? {}).length > 0;
  return el.childElementCount >= (marked ? 2 : 3) && alikeChildren(el).length === el.childElementCount ? [...el.children] : [];
}

/** @type {(el: Element) => boolean} */
function takesText(el) {
  if (el instanceof HTMLInputElement) return !el.readOnly && !/^(checkbox|radio|submit|reset|button|image|file)$/.test(el.type);
  return el instanceof HTMLTextAreaElement ? !el.readOnly : el instanceof HTMLElement && el.isContentEditable;
}

/** @type {(el: Element) => boolean} */
function isTicked(el) {
  if (el instanceof HTMLInputElement && /^(checkbox|radio)$/.test(el.type)) return el.checked;
  return attr(el, "aria-checked") === "true" || attr(el, "aria-pressed") === "true";
}

/** @type {(el: Element) => boolean} */
const isDisabled = (el) => el.matches(":disabled, .disabled:not(form, input)") || el.closest("[aria-disabled=true]") !== null;

/** Returns the verbs that go with a declared role.
 * @type {(el: Element, role: string, name: string) => string[]} */
function declaredVerbs(el, role, name) {
  if (role === "link") return ["click"];
  if (el instanceof HTMLSelectElement || role === "listbox") return ["select"];
  if (el.matches("input[type=file]")) return ["upload"];
  if (TICK_ROLES.has(role)) return isTicked(el) && !role.endsWith("radio") ? ["uncheck"] : ["check"];
  if (role === "combobox") return takesText(el) ? ["type", "click", "select", "press"] : ["click", "select"];
  if (takesText(el)) return ["type", "press", "click"];
  if (el.hasAttribute("aria-valuenow")) return ["type", "press", "drag"];
  const verbs = ["click"];
  if (role === "button" && attr(el, "aria-haspopup") === "listbox") verbs.push("select");
  if (role === "button" && UPLOAD_WORDS.test(name) && !submitsForm(el)) verbs.push("upload");
  return verbs;
}

/** Returns all that can be done to a control, given the verbs that scripts and styles lend it.
 * @type {(el: Element, role: string, name: string, lent: string[]) => string[]} */
function verbsOf(el, role, name, lent) {
  if (WIDGET_ROLES.has(role)) {
    const declared = declaredVerbs(el, role, name);
    return lent.length ? [...new Set([...declared, ...lent])] : declared;
  }
  const takesFiles = role === "clickable" && (UPLOAD_WORDS.test(name) || (isDropZone(el) && /\bfiles?\b/i.test(name)));
  return takesFiles ? [...lent, "upload"] : lent;
}

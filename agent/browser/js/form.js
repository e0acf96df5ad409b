// @ts-check
// Forms: what a control would send, and where. The risk gate rests on this.

/** @type {WeakMap<Element, string>} */
const formIDs = new WeakMap();
/** @type {Map<HTMLFormElement, Element | false>} */
const defaultButtons = new Map();

/** @type {(el: Element) => HTMLFormElement | null} */
function formOf(el) {
  const owner =
    "form" in el && el.form instanceof HTMLFormElement ? el.form : nearest(el, (outer) => outer instanceof HTMLFormElement);
  return /** @type {HTMLFormElement | null} */ (owner);
}

/** @type {(form: Element) => string} */
function formID(form) {
  if (!formIDs.has(form)) formIDs.set(form, String(++lastID));
  return formIDs.get(form) ?? "";
}

/** @type {(el: Element) => boolean} */
function submitsForm(el) {
  return (
    (el instanceof HTMLButtonElement || el instanceof HTMLInputElement) && /^(submit|image)$/.test(el.type) && el.form !== null
  );
}

/** Returns the button that Enter in a field would press. With no form, scripts
 * usually wire Enter to the button that stands next to the field.
 * @type {(el: Element) => Element | null} */
function enterButtonOf(el) {
  const form = formOf(el);
  const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
  const declared =
    form &&
    remembered(
      defaultButtons,
      form,
      () =>
        [...(form.id ? root : form).querySelectorAll("button, input")].find(
          (button) => submitsForm(button) && formOf(button) === form,
        ) ?? false,
    );
  if (declared) return declared;
  let outer = parentOf(el);
  for (let level = 0; outer && level < LABEL_LEVELS && outer.childElementCount < 20; level++, outer = parentOf(outer)) {
    const after = [...outer.querySelectorAll(BUTTONS)].filter(
      (button) => el.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING && isShown(button),
    );
    if (after.length) return after.length <= 3 ? (after.at(-1) ?? null) : null;
  }
  return null;
}

/** Reports whether a form changes something, rather than searches.
 * @type {(form: HTMLFormElement, button: Element | null) => boolean} */
function posts(form, button) {
  const method = (button && attr(button, "formmethod")) || attr(form, "method");
  if (method) return method.toLowerCase() === "post";
  // With neither method nor action, a script sends it, and only its fields say what for.
  return (
    !form.hasAttribute("action") &&
    !form.matches("[role=search], search *, :has([type=search], [name=q], [name=query], [name=search])")
  );
}

/** Returns where a link leads, or where the form that a control submits is sent.
 * @type {(el: Element, role: string) => string} */
function urlOf(el, role) {
  if (el instanceof HTMLAnchorElement) return el.href;
  const field = el.localName === "input" && VALUE_ROLES.has(role);
  const form = field || submitsForm(el) ? formOf(el) : null;
  if (!form) return "";
  const button = field ? enterButtonOf(el) : el;
  return (
    URL.parse((button && attr(button, "formaction")) || attr(form, "action") || location.pathname, document.baseURI)?.href ?? ""
  );
}

/** @type {(el: Element) => boolean} */
function isDangerous(el) {
  const marks = `${attr(el, "class")} ${attr(el, "data-variant")} ${attr(el, "data-color")} ${attr(el, "variant")}`;
  return (
    /danger|destructive|(^|\s)(negative|red)(\s|$)|(btn|button)[-_]+(red|delete|error)/i.test(marks) ||
    el.matches("[data-method=delete i], [data-turbo-method=delete i], [hx-delete]")
  );
}

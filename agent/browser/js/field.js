// @ts-check
// Reads fields, and sets those that no keyboard can fill the same way in every locale.

/** @type {WeakSet<Element>} a password stays one when the page is asked to show it */
const secretFields = new WeakSet();

/** @type {(el: Element) => boolean} */
function isSecret(el) {
  if (
    el instanceof HTMLInputElement &&
    (el.type === "password" ||
      /-password$/.test(el.autocomplete) ||
      /disc|circle|square/.test(getComputedStyle(el).getPropertyValue("-webkit-text-security")))
  )
    secretFields.add(el);
  return secretFields.has(el);
}

/** @type {(el: Element) => string} */
function heldBy(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(({ label }) => tidy(label)).join(", ");
  if (el instanceof HTMLInputElement && el.files) return [...el.files].map(({ name }) => name).join(", ");
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
  if (el instanceof HTMLElement && el.isContentEditable) return el.innerText.trim();
  if (attr(el, "role") === "listbox")
    return [...el.querySelectorAll("[aria-selected=true]")].map((option) => textOf(option)).join(", ");
  return attr(el, "aria-valuenow") || textOf(el, "[role=listbox], [role=menu], ul") || (el.querySelector("input")?.value ?? "");
}

/** @type {(el: HTMLSelectElement) => HTMLOptionElement[]} */
const openOptions = (el) => [...el.options].filter((option) => !option.matches(":disabled, [hidden]"));

/** @type {(el: Element) => string[]} */
function choicesOf(el) {
  if (el instanceof HTMLSelectElement) return openOptions(el).map(({ label }) => tidy(label));
  const lists = [el, ...referred(el, "aria-controls"), ...referred(el, "aria-owns")];
  return [
    ...new Set(
      lists.flatMap((list) =>
        [...list.querySelectorAll("[role=option]:not([aria-disabled=true])")].map((option) => textOf(option)),
      ),
    ),
  ];
}

/** Returns the boxes of a code that is typed a character to a box, from el on.
 * @type {(el: Element) => Element[]} */
function codeBoxes(el) {
  const single = "input[maxlength='1']";
  const group = el.matches(single) ? nearest(el, (outer) => outer.querySelectorAll(single).length > 1) : null;
  const boxes = [...(group?.querySelectorAll(single) ?? [])];
  return boxes.slice(Math.max(boxes.indexOf(el), 0));
}

/** Returns the ID of the radio button that ticking el would turn off.
 * @type {(el: Element) => string} */
function rivalOf(el) {
  const group = el.matches("[type=radio]") ? (formOf(el) ?? document) : el.closest("[role=radiogroup]");
  const rival = [...(group?.querySelectorAll("[type=radio]:checked, [role=radio][aria-checked=true]") ?? [])].find(
    (other) => attr(other, "name") === attr(el, "name"),
  );
  return (rival && latestMeanings.get(rival)?.at(-1)?.id) ?? "";
}

/** @type {(el: Element) => string} */
function fieldKind(el) {
  if (el instanceof HTMLSelectElement) return "select";
  if (el instanceof HTMLInputElement) return el.type;
  if (takesText(el)) return "lines";
  return el.hasAttribute("aria-valuenow") ? "stepper" : "";
}

/** Returns what field.go needs to know of a control.
 * @type {(id: string) => object} */
function inspect(id) {
  const el = elementOf(id);
  const around = parentOf(el);
  const boxes = codeBoxes(el);
  const select = el instanceof HTMLSelectElement ? el : null;
  const input = el instanceof HTMLInputElement ? el : null;
  // A field that completes as one types leaves its suggestion selected.
  const completed = input?.selectionStart && input.selectionEnd === input.value.length ? input.selectionStart : undefined;
  return {
    kind: fieldKind(el),
    value: boxes.length ? boxes.map(heldBy).join("") : heldBy(el).slice(0, completed),
    shown:
      heldBy(el) +
      " " +
      (around && around !== document.body ? textOf(around, "[role=listbox], [role=option], [role=menu], ul") : ""),
    editable: takesText(el),
    disabled: isDisabled(el),
    secret: isSecret(el),
    boxes: boxes.length > 0,
    ticked: isTicked(el),
    expanded: expansionOf(el) || attr(el, "aria-pressed"),
    dropZone: listensFor(el, "drop"),
    rival: rivalOf(el),
    locale: el.closest("[lang]")?.getAttribute("lang") ?? "",
    choices: select ? choicesOf(select) : [],
    chosen: select ? openOptions(select).flatMap((option, i) => (option.selected ? i : [])) : [],
    multiple: select?.multiple ?? false,
  };
}

/** Gives a control the focus, and reports whether keys will now go to it.
 * @type {(id: string) => boolean} */
function takeFocus(id) {
  const el = elementOf(id);
  if (!encloses(el, focusedElement()) && (el instanceof HTMLElement || el instanceof SVGElement)) el.focus();
  return encloses(el, focusedElement());
}

/** Gives a field the focus and selects all that it holds, and reports whether keys will now replace that.
 * @type {(id: string) => boolean} */
function selectAll(id) {
  const el = elementOf(id);
  if (!takeFocus(id)) return false;
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) el.select();
  else getSelection()?.selectAllChildren(el);
  return true;
}

/** @type {(id: string) => boolean} */
const holdsFocus = (id) => [elementOf(id), ...codeBoxes(elementOf(id))].some((el) => encloses(el, focusedElement()));

/** @param {Element} el */
function announce(el) {
  for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/** Sets a date, colour or slider, as its picker would, and returns the value in the field's own form.
 * From this world the native setter is used, so a framework that tracks the value sees a change.
 * @type {(id: string, value: string) => string} */
function setValue(id, value) {
  const el = /** @type {HTMLInputElement} */ (elementOf(id));
  if (el.type === "color") {
    const color = value.replace(/\s/g, "").replace(/^(?=[\da-f]{6}$)/i, "#");
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    if (!pen || !CSS.supports("color", color)) return value;
    pen.fillStyle = color;
    value = String(pen.fillStyle);
  }
  el.focus();
  el.value = value;
  announce(el);
  return value;
}

/** Selects exactly the given choices of a select element.
 * @type {(id: string, chosen: number[]) => void} */
function setChosen(id, chosen) {
  const el = /** @type {HTMLSelectElement} */ (elementOf(id));
  el.focus();
  el.selectedIndex = chosen.length || el.multiple ? -1 : 0;
  for (const [i, option] of openOptions(el).entries()) if (chosen.includes(i)) option.selected = true;
  announce(el);
}

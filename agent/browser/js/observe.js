// @ts-check
// Turns a walk into the snapshot that snapshot.go reads.

/**
 * @typedef {object} Control See agent.Control. What is empty is left out.
 * @property {string} id
 * @property {string} role
 * @property {string} name
 * @property {string[]} verbs
 * @property {string} [hint]
 * @property {string} [context]
 * @property {string} [section]
 * @property {string} [type]
 * @property {string} [value]
 * @property {string[]} [choices]
 * @property {string[]} [states]
 * @property {string} [url]
 * @property {string} [form]
 * @property {string} [submit]
 */

// A page with nothing on it yet is given this long, once, to draw itself.
const BLANK_PATIENCE_MS = 4000;
// So is a frame to load, unless it is too small to hold anything.
const FRAME_PATIENCE_MS = 5000;
const MIN_FRAME_PX = 10;
const PLACEHOLDER = /^(\W*|.{0,30}\b(loading|please wait|one moment)\b.{0,30})$/i;

/** @type {WeakMap<Element, string>} the browser's IDs for the frames that elements hold */
const frameIDs = new WeakMap();
/** @type {Map<string, Element>} */
const frameOwners = new Map();
/** @type {WeakMap<Element, {source: string, until: number}>} */
const framePatience = new WeakMap();
/** @type {Element[]} */
let regions = [];
let patienceEnds = 0;

/** Returns "true" or "false" for a control that opens something, as aria-expanded has it.
 * @type {(el: Element) => string} */
function expansionOf(el) {
  if (el.localName === "summary") return String(el.parentElement?.hasAttribute("open"));
  const popover = el instanceof HTMLButtonElement && el.popoverTargetAction !== "hide" && el.popoverTargetElement;
  return attr(el, "aria-expanded") || (popover ? String(popover.matches(":popover-open")) : "");
}

/** @type {(el: Element, role: string, box: DOMRect) => string[]} */
function statesOf(el, role, box) {
  const states = inViewport(box) ? [] : ["offscreen"];
  if (role === "link" && isBare(el)) return states;
  const expanded = expansionOf(el);
  const current = attr(el, "aria-selected") === "true" || !/^(false)?$/.test(attr(el, "aria-current"));
  const field = isField(el, role);
  const holds = {
    checked: isTicked(el),
    selected: current || el.classList.contains("selected") || (role !== "button" && el.classList.contains("active")),
    expanded: expanded === "true",
    collapsed: expanded === "false",
    required: field && el.matches(":required, [aria-required=true]"),
    invalid: field && isInvalid(el),
    disabled: isDisabled(el),
    submits: submitsForm(el),
    danger: !field && isDangerous(el),
    drop_zone: isDropZone(el),
    in_header: TICK_ROLES.has(role) && el.closest(HEADER_CELLS) !== null,
  };
  for (const [state, held] of Object.entries(holds)) if (held) states.push(state);
  return states;
}

/** @type {(found: Found, name: string, twins: Element[], extra: string[]) => Control | null} */
function describe({ el, role, verbs, section }, name, twins, extra) {
  const box = faceOf(el).getBoundingClientRect();
  if (!(box.width > 0 && box.height > 0) && !(el instanceof SVGElement) && !innerBox(el)) return null;
  const states = [...statesOf(el, role, box), ...extra];
  const source = contextSource(el, role, name, twins);
  const context = contextIn(source, el);
  const url = urlOf(el, role);
  /** @type {Control} */
  const control = {
    id: identify({ id: "", el, role, name, url, context, source }),
    role,
    name,
    verbs: states.includes("disabled") ? [] : verbsOf(el, role, name, verbs),
    hint: (!(role === "link" && name && isBare(el)) && hintOf(el, role, name)) || undefined,
    context: context || undefined,
    section: section || undefined,
    url: url || undefined,
  };
  if (role !== "link") describeField(el, control, states);
  if (states.length) control.states = states;
  return control;
}

/** @type {(el: Element, control: Control, states: string[]) => void} */
function describeField(el, control, states) {
  const form = formOf(el);
  const typed = VALUE_ROLES.has(control.role) && !(el instanceof HTMLSelectElement);
  const button = typed ? enterButtonOf(el) : el;
  if (form) control.form = formID(form);
  if (form && posts(form, button)) states.push("posts");
  if (typed && button) control.submit = nameOf(button, "button") || iconWords(button);
  if (el instanceof HTMLInputElement) control.type = el.type;
  if (VALUE_ROLES.has(control.role) || control.type === "file") control.value = heldBy(el);
  if (control.verbs.includes("select")) control.choices = choicesOf(el);
  if (isSecret(el)) Object.assign(control, { type: "password", value: control.value ? "filled" : "" });
}

/** Returns, for each control, the look-alikes just before and after it.
 * @type {(found: Found[], names: string[]) => Element[][]} */
function twinsOf(found, names) {
  /** @type {Element[][]} */
  const twins = found.map(() => []);
  /** @type {Map<string, number>} */
  const last = new Map();
  for (const [i, { el, role }] of found.entries()) {
    const key = `${role} ${names[i]}${names[i] ? "" : attr(el, "class")}`;
    const j = last.get(key) ?? -1;
    const twin = found[j]?.el;
    last.set(key, i);
    if (!twin || (role === "link" && attr(el, "href") === attr(twin, "href") && !/^(#|javascript:.*)?$/.test(attr(el, "href"))))
      continue;
    twins[i]?.push(twin);
    twins[j]?.push(el);
  }
  return twins;
}

/** Reports whether a frame should have a document of its own by now, or soon.
 * @type {(el: Element) => boolean} */
function isDue(el) {
  const source = attr(el, "srcdoc") || attr(el, "src");
  const box = el.getBoundingClientRect();
  if (!el.matches("iframe, frame") || /^\s*(about:|javascript:|$)/i.test(source)) return false;
  if (Math.min(box.width, box.height) < MIN_FRAME_PX || (el.matches("[loading=lazy i]") && !inViewport(box))) return false;
  let patience = framePatience.get(el);
  if (patience?.source !== source) framePatience.set(el, (patience = { source, until: performance.now() + FRAME_PATIENCE_MS }));
  return performance.now() < patience.until;
}

/** Returns what the first of the loaders that is on the screen says. One further down waits to be scrolled to.
 * @type {(loaders: Element[]) => string} */
function loadingSign(loaders) {
  for (const el of loaders) {
    const box = el.getBoundingClientRect();
    if (!hasArea(box) || !inViewport(box)) continue;
    if (el.matches(BUSY)) return "a busy indicator";
    const text = textOf(el);
    const isTopic = /\w$/.test(text) && el.closest("h1, h2, h3, h4, h5, h6, tr:has(td + td, th), li, dl, label, code");
    if (LOADING.test(text) && !isTopic) return text;
  }
  return "";
}

function snapshot() {
  lookAfresh();
  for (const [id, { el }] of meanings) if (!el.isConnected) meanings.delete(id);
  ask("listeners");
  const walk = new Walk();
  const { dialogs, reachable } = findDialogs(walk);
  const names = reachable.map(({ el, role }) => (role === "frame" ? "" : nameOf(el, role)));
  const twins = twinsOf(reachable, names);
  const focused = focusedElement();
  const errors = [...errorsAmong(walk.suspects), ...walk.headings.filter((heading) => ERROR_PAGE.test(heading))];
  /** @type {Control[]} */
  const controls = [];
  /** @type {string[]} */
  const passwords = [];
  const frames = [];
  for (const [i, found] of reachable.entries()) {
    const { el } = found;
    const states = dialogs.some((dialog) => encloses(dialog, el)) ? ["in_dialog"] : [];
    if (found.role === "frame") {
      if (!inViewport(el.getBoundingClientRect())) states.push("offscreen");
      const id = frameIDs.get(el) ?? "";
      frames.push({ id, due: isDue(el), at: controls.length, section: found.section, states, focused: el === focused });
      continue;
    }
    const control = describe(found, names[i] ?? "", twins[i] ?? [], el === focused ? [...states, "focused"] : states);
    if (!control) continue;
    controls.push(control);
    if (control.type === "password" && control.value) passwords.push(heldBy(el));
    if (control.states?.includes("invalid"))
      errors.push(
        `${control.name || control.hint || "A field"}: ${(el instanceof HTMLInputElement && !isSecret(el) && el.validationMessage) || "invalid"}`,
      );
  }
  regions = reachable.filter(({ verbs }) => verbs.includes("scroll")).map(({ el }) => el);
  const first = Math.max(walk.firstOnScreen, 0);
  return {
    url: location.href,
    origin: self.origin,
    title: document.title,
    headings: walk.headings,
    above: walk.lines.slice(0, first).join("\n"),
    text: walk.lines.slice(first).join("\n"),
    dialog: dialogs
      .map((dialog) => textOf(dialog))
      .join("\n")
      .trim(),
    loading: loadingSign(walk.loaders),
    scrolls: pageScroller() !== null,
    errors,
    controls,
    frames,
    passwords,
  };
}

/** Returns the snapshot as JSON, which crosses to Go much faster than an object.
 * @param {string[]} alerts what the last action was told outside the document */
async function observe(alerts) {
  await parsed();
  patienceEnds ||= performance.now() + BLANK_PATIENCE_MS;
  for (;;) {
    const seen = snapshot();
    seen.errors.push(...alerts.filter(soundsLikeError));
    const blank = !seen.controls.length && !seen.frames.length && PLACEHOLDER.test(seen.above + seen.text);
    const patience = patienceEnds - performance.now();
    if (
      !blank ||
      patience <= 0 ||
      window !== top ||
      !(document.scripts.length || document.querySelector("meta[http-equiv=refresh i]"))
    )
      return JSON.stringify(seen);
    await nextMutation(patience);
    await nextFrame();
  }
}

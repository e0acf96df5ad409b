// @ts-check
// The faults that a page shows. A run with no checks succeeds only if there are
// none, so a message must not be missed, and a notice must not be taken for one.

const MESSAGE_LENGTH = 400; // longer text is a passage about errors, not a message
const ERROR_CLASS =
  /(^|[\s_-])(errors?|errorlist|errornote|invalid|negative|failure|alert-danger|is-danger)($|[\s_-])|[a-z]Error|^error[A-Z]/;
const CALM_CLASS = /success|positive|info|notice|warning/i;
const ERROR_WORDS =
  /\b(error|invalid|incorrect|wrong|fail(ed|ure)|required|denied|declined|rejected|forbidden|expired|unable|unavailable|cannot|can[’']t|could ?n[o’']t|must|not (found|valid|allowed|match|saved|sent)|n[’']t match|already (exists|taken|used|in use|been)|too (short|long|many|large)|try again|please (enter|fill|select|choose|provide)|fehler|ungültig|erreur|inválid[oa])\b/i;
// The whole heading of an application's own error page, which comes with a status of 200.
const ERROR_PAGE =
  /^(oops\W+|sorry\W+)?(something went wrong|(404\W+)?page not found|404\W+not found|(unexpected )?application error|internal server error|an (unexpected )?error (has )?occurred)\W*$/i;
const ALL_CLEAR = /\b(no|0|without) (errors?|failures?)\b|\*.*required|required fields?\b/i;

/** @type {(el: Element) => boolean} */
const looksLikeMessage = (el) =>
  el.hasAttributes() &&
  (attr(el, "role") === "alert" ||
    attr(el, "aria-live") === "assertive" ||
    ERROR_CLASS.test(`${attr(el, "class")} ${el.matches("section, dt, a, :empty") ? "" : el.id}`));

/** @type {(text: string) => boolean} */
const soundsLikeError = (text) => text.length > 4 && text.length < MESSAGE_LENGTH && ERROR_WORDS.test(text);

/** @type {(el: Element) => boolean} */
function isRed(el) {
  const { color, backgroundColor } = getComputedStyle(el);
  return colorName(color) === "red" || /red|pink/.test(colorName(backgroundColor));
}

/** @type {{form: HTMLFormElement, text: string} | undefined} the form last sent, and what it said until then */
let sent;

/** @param {HTMLFormElement} form */
function noteSent(form) {
  sent = { form, text: textOf(form) };
}

/** Reports whether a form answered being sent with these words in red, whatever they say.
 * @type {(el: Element, text: string) => boolean} */
const isRetort = (el, text) => Boolean(sent?.form.contains(el) && !sent.text.includes(tidy(text)) && isRed(el));

/** @type {(el: Element) => string} */
function errorIn(el) {
  if (el.closest("pre, code, a, button, h2, h3, h4, .admonition") || el.querySelector(FIELDS)) return "";
  const text = textOf(el, BUTTONS);
  if (!/\p{L}{2}/u.test(text) || text.length > MESSAGE_LENGTH || ALL_CLEAR.test(text)) return "";
  if (isRetort(el, text) && text.includes(" ") && !CALM_CLASS.test(attr(el, "class"))) return text;
  const worded = ERROR_WORDS.test(text);
  if (!looksLikeMessage(el)) return worded && (isRed(el) || el.closest("[role=status], [aria-live], output")) ? text : "";
  const classes = attr(el, "class");
  const announced = el.matches("[role=alert], [aria-live=assertive]");
  if (ERROR_CLASS.test(classes) && announced) return text;
  if (announced) return !/success|positive/i.test(classes) && (isRed(el) || (worded && !/info/.test(classes))) ? text : "";
  // A class alone also marks a failed build in a list, or a sum below zero.
  if (
    el.closest("td:not(form td)") ||
    CALM_CLASS.test(classes) ||
    (el.querySelector(BUTTONS) && !worded && !/message|alert|flash|toast/.test(classes))
  )
    return "";
  return worded || isRed(el) || ERROR_CLASS.test(classes) ? text : "";
}

/** Reports whether a field has been found wanting, unlike one that nobody has filled in yet.
 * @type {(el: Element) => boolean} */
function isInvalid(el) {
  return el.matches(":user-invalid") || (attr(el, "aria-invalid") === "true" && (attempted || heldBy(el) !== ""));
}

/** @type {(suspects: Set<Element>) => string[]} */
function errorsAmong(suspects) {
  const messages = new Map([...suspects].map((el) => [el, errorIn(el)]));
  return outermost([...suspects].filter((el) => messages.get(el))).map((el) => messages.get(el) ?? "");
}

// @ts-check
// What styles make of an element's box: whether it shows, scrolls, or has another stand in for it.

const SCROLL_SLACK = 4; // rounding can make content overflow by a few pixels

/** The styles that are asked of every element. Each is read once, as reading is most of a walk's time. */
class Style {
  /** @param {Element} el */
  constructor(el) {
    const all = (this.all = getComputedStyle(el));
    this.display = all.display;
    this.position = all.position;
    this.cursor = all.cursor;
    this.overflow = this.display === "inline" ? "visible" : all.overflowY;
    this.shown = isShown(el); // one call that usually settles opacity and visibility both
    this.visible = this.shown || all.visibility === "visible";
  }
}

/** Reports whether an element's box hides all that is in it.
 * @type {(el: Element, style: Style) => boolean} */
function hidesContent(el, style) {
  if (!style.shown && style.all.opacity === "0") return !el.getAnimations().length;
  const { position, overflow } = style;
  const placed = position === "absolute" || position === "fixed";
  if (!placed && overflow === "visible") return false;
  const box = el.getBoundingClientRect();
  if (overflow !== "visible" && !hasArea(box) && el !== document.body && style.display !== "contents")
    return !el.querySelector(DIALOGS);
  if (!placed || !hasArea(box)) return placed && style.all.clip !== "auto";
  if (position === "fixed") return !inViewport(box);
  return (
    style.all.clip === "rect(0px, 0px, 0px, 0px)" ||
    (box.right + scrollX <= 0 && !scrollerOf(el, "x")) ||
    (box.bottom + scrollY <= 0 && !scrollerOf(el, "y"))
  );
}

/** @type {(el: Element, axis: "x" | "y", style?: CSSStyleDeclaration) => boolean} */
function scrolls(el, axis, style = getComputedStyle(el)) {
  if (!/auto|scroll/.test(axis === "x" ? style.overflowX : style.overflowY) || el === document.documentElement) return false;
  if (el === document.body && getComputedStyle(document.documentElement).overflow === "visible") return false; // the viewport scrolls for it
  return (axis === "x" ? el.scrollWidth - el.clientWidth : el.scrollHeight - el.clientHeight) > SCROLL_SLACK;
}

/** @type {(el: Element, axis: "x" | "y") => Element | null} */
const scrollerOf = (el, axis) => nearest(el, (outer) => scrolls(outer, axis));

/** Returns what stands in for a box or file input that is itself hidden, or else the element.
 * @type {(el: Element) => Element} */
function faceOf(el) {
  if (el.localName !== "input" || !el.matches("[type=checkbox], [type=radio], [type=file]")) return el;
  const box = el.getBoundingClientRect();
  if (
    hasArea(box) &&
    box.right + scrollX > 0 &&
    el.checkVisibility({ visibilityProperty: true }) &&
    getComputedStyle(el).pointerEvents !== "none"
  )
    return el;
  const label = labelsOf(el).find(isShown);
  return label ?? (el.matches("[type=file]") ? parentOf(el) : null) ?? el;
}

// @ts-check
// Finds a point at which a pointer touches a control and nothing else, and scrolls.

/** @typedef {{x: number, y: number, scrolled?: boolean, problem?: string, cover?: string, near?: boolean}} Aim */

/** @type {[number, number][]} where in a box to try, the middle first */
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.08, 0.15],
  [0.92, 0.15],
  [0.08, 0.85],
  [0.92, 0.85],
  [0.02, 0.5],
  [0.98, 0.5],
];
/** @type {ScrollLogicalPosition[]} each may bring a control out from under a different bar */
const ALIGNMENTS = ["center", "end", "start"];
const SCROLL_SHARE = 0.85; // of a screen, so that a line at the edge is seen whole once

/** Returns a box drawn by something inside an element that has none of its own.
 * @type {(el: Element) => DOMRect | undefined} */
function innerBox(el) {
  const range = new Range();
  range.selectNodeContents(el);
  return [...range.getClientRects()].find(hasArea);
}

/** Reports whether a pointer on hit would reach el, and not a control inside or over it.
 * @type {(el: Element, hit: Element | null) => boolean} */
function reaches(el, hit) {
  const labels = el.matches(FIELDS) ? labelsOf(el) : [];
  const first = nearest(
    hit,
    (outer) =>
      outer === el ||
      labels.includes(outer) ||
      outer.matches(`${CONTROLS}, iframe`) ||
      latestMeanings.get(outer)?.some(({ role }) => role === "clickable" && encloses(el, outer)),
  );
  if (first === el || (first !== null && labels.includes(first))) return true;
  // A widget may be a mere shell around the one native control that does its work.
  return (
    first !== null &&
    declaredRole(el) !== "" &&
    encloses(el, first) &&
    el.querySelectorAll(CONTROLS).length <= 1 &&
    (first.matches(FIELDS) || textOf(first) === textOf(el))
  );
}

/** @type {(el: Element, accepts: (hit: Element | null) => boolean) => Aim} */
function findSpot(el, accepts) {
  /** @type {Element | null} */
  let cover = null;
  for (const face of new Set([faceOf(el), ...(el.matches("[type=checkbox], [type=radio]") ? labelsOf(el) : [])])) {
    const boxes = [...face.getClientRects()].filter((box) => box.width > 0 || box.height > 0);
    for (const box of boxes.length && hasArea(face.getBoundingClientRect())
      ? boxes
      : [innerBox(face) ?? face.getBoundingClientRect()]) {
      if (!inViewport(box)) continue;
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
      for (const [across, down] of SPOTS) {
        const [x, y] = [left + width * across, top + height * down];
        const hit = elementAt(x, y);
        if (accepts(hit)) return { x, y };
        cover ??= hit;
      }
    }
  }
  return missed(el, cover);
}

/** @type {(el: Element, cover: Element | null) => Aim} */
function missed(el, cover) {
  if (!cover || encloses(cover, el)) return { x: 0, y: 0, problem: "it is out of the pointer's reach", near: cover !== null };
  const { kind, text } = describeCover(cover);
  const around = el.parentElement?.parentElement;
  const near =
    around !== document.body &&
    around?.contains(cover) &&
    cover.getBoundingClientRect().height < 3 * el.getBoundingClientRect().height;
  return { x: 0, y: 0, problem: `it is covered by ${kind}`, cover: text, near };
}

/** Tries for a point as things stand, and then with el scrolled to each alignment.
 * @type {(el: Element, attempt: () => Aim) => Promise<Aim>} */
async function scrollingClear(el, attempt) {
  let aimed = attempt();
  for (const block of ALIGNMENTS) {
    if (!aimed.problem) break;
    faceOf(el).scrollIntoView({ block, inline: "center", behavior: "instant" });
    await nextFrame(); // bars that stick, and rows that are recycled, answer a scroll in the next frame
    aimed = { ...attempt(), scrolled: true };
  }
  return aimed;
}

/** Aims at a control. Unless exact, anything inside it will do, as for a hover or a drop.
 * @type {(id: string, exact: boolean) => Promise<Aim>} */
async function aim(id, exact) {
  const el = elementOf(id);
  if (exact && isDisabled(el)) return { x: 0, y: 0, problem: "it is disabled" };
  await atRest(el);
  return scrollingClear(el, () => findSpot(el, (hit) => reaches(el, hit) || (!exact && encloses(el, hit))));
}

/** Returns an element's box, measured from where it would be pressed.
 * @type {(id: string) => Promise<{x: number, y: number, w: number, h: number}>} */
async function boxAroundAim(id) {
  const at = await aim(id, false);
  const box = elementOf(id).getBoundingClientRect();
  return { x: box.left - at.x, y: box.top - at.y, w: box.width, h: box.height };
}

/** Translates a point in a frame to this document, and checks that nothing covers it here.
 * @type {(frameID: string, x: number, y: number) => Promise<Aim>} */
function aimThrough(frameID, x, y) {
  const el = frameOwners.get(frameID);
  if (!(el instanceof HTMLElement) || !el.isConnected) throw new Error(STALE);
  const locate = () => {
    const box = el.getBoundingClientRect();
    const { paddingLeft, paddingTop } = getComputedStyle(el);
    const scale = box.width / el.offsetWidth;
    return {
      x: box.left + (el.clientLeft + parseFloat(paddingLeft) + x) * scale,
      y: box.top + (el.clientTop + parseFloat(paddingTop) + y) * scale,
    };
  };
  let tries = 0;
  return scrollingClear(el, () => {
    if (tries++ === 1 && el.offsetHeight > innerHeight) scrollBy({ top: locate().y - innerHeight / 2, behavior: "instant" });
    const point = locate();
    const hit = elementAt(point.x, point.y);
    return hit === el ? point : missed(el, hit);
  });
}

/** Returns what scrolls when a person scrolls the page: the document, or else its largest region. */
function pageScroller() {
  const root = document.scrollingElement;
  if (root && (root.scrollHeight - innerHeight > SCROLL_SLACK || root.scrollWidth - innerWidth > SCROLL_SLACK)) return root;
  return regions.reduce(
    (/** @type {Element | null} */ best, el) =>
      best && best.clientHeight * best.clientWidth >= el.clientHeight * el.clientWidth ? best : el,
    null,
  );
}

/** Scrolls a region, or with no ID the page, and reports whether it moved.
 * @type {(id: string, across: number, down: number) => boolean} */
function scrollRegion(id, across, down) {
  const el = id ? elementOf(id) : pageScroller();
  if (!el) return false;
  const { scrollLeft, scrollTop } = el;
  el.scrollBy({
    left: across * SCROLL_SHARE * Math.min(el.clientWidth, innerWidth),
    top: down * SCROLL_SHARE * Math.min(el.clientHeight, innerHeight),
    behavior: "instant",
  });
  return el.scrollLeft !== scrollLeft || el.scrollTop !== scrollTop;
}

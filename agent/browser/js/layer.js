// @ts-check
// What floats over the page and demands an answer first: modals and consent banners.

const VIEWPORT_SHARE = 0.9; // a backdrop covers at least this much of each side
const CONSENT = /cookie|consent|privacy (choices|preferences|settings)|tracking technolog/i;
const LAYER_PROBES = 12; // how many of a layer's controls are tried, to learn if it can be reached

/** @type {(el: Element) => boolean} */
function fillsViewport(el) {
  const box = el.getBoundingClientRect();
  return (
    Math.min(box.right, innerWidth) - Math.max(box.left, 0) >= innerWidth * VIEWPORT_SHARE &&
    Math.min(box.bottom, innerHeight) - Math.max(box.top, 0) >= innerHeight * VIEWPORT_SHARE
  );
}

/** Returns what is on top at the middle of an element, or null if that is off the screen.
 * @type {(el: Element) => Element | null} */
function topAt(el) {
  const box = faceOf(el).getBoundingClientRect();
  return elementAt(box.x + box.width / 2, box.y + box.height / 2);
}

/** Returns the topmost thing that takes every click meant for the page behind it.
 * @type {(walk: Walk) => Element | undefined} */
function findBackdrop({ layers, found }) {
  if (!layers.length) return undefined;
  const edges = [
    elementAt(2, 2),
    elementAt(2, innerHeight / 2),
    elementAt(innerWidth - 20, innerHeight / 2),
    elementAt(innerWidth / 2, innerHeight - 2),
  ];
  const modals = layers.filter((el) => el.matches("dialog:modal"));
  if (modals.length) return modals.find((el) => edges.includes(el)) ?? modals.at(-1);
  const backdrop = layers.findLast((el) => fillsViewport(el) && edges.filter((hit) => encloses(el, hit)).length >= 2);
  if (!backdrop)
    return layers.findLast((el) => attr(el, "aria-modal") === "true" && encloses(el, topAt(el)) && !CONSENT.test(textOf(el)));
  // An application's shell and a wallpaper fill the viewport too, but have nothing behind them.
  const behind = found.some(
    ({ el }) =>
      !encloses(backdrop, el) &&
      !encloses(el, backdrop) &&
      !encloses(faceOf(el), topAt(el)) &&
      (encloses(backdrop, topAt(el)) ||
        (!topAt(el) &&
          getComputedStyle(backdrop).position === "fixed" &&
          colorName(getComputedStyle(backdrop).backgroundColor) &&
          Number(getComputedStyle(backdrop).zIndex) > 0)),
  );
  return behind ? backdrop : undefined;
}

/** Returns the dialogs that are open, and those of the walk's finds that they leave within reach.
 * @type {(walk: Walk) => {dialogs: Element[], reachable: Found[]}} */
function findDialogs(walk) {
  const backdrop = findBackdrop(walk);
  const declared = walk.layers.filter((el) => el.matches(DIALOGS) && isShown(el) && hasArea(el.getBoundingClientRect()));
  if (!backdrop) {
    const banners = walk.layers.filter((el) => isConsentBanner(el, walk.found));
    return { dialogs: outermost([...declared, ...banners]), reachable: walk.found };
  }

  const dialogs = [backdrop];
  /** @type {Set<Found>} */
  const reachable = new Set(walk.found.filter(({ el }) => el !== backdrop && encloses(backdrop, el)));
  const outside = walk.found.filter((found) => !reachable.has(found) && !encloses(found.el, backdrop));
  for (const [layer, members] of Map.groupBy(outside, (found) =>
    found.layer && !encloses(found.layer, backdrop) ? found.layer : (found.layer && floatingAround(found.el, backdrop)) || null,
  )) {
    const exposed = (/** @type {Found} */ { el }) =>
      inViewport(faceOf(el).getBoundingClientRect()) && encloses(faceOf(el), topAt(el));
    if (layer && !members.slice(0, LAYER_PROBES).some(exposed)) continue;
    for (const found of layer ? members : members.filter(exposed)) {
      reachable.add(found);
      dialogs.push(layer ?? floatingAround(found.el, backdrop) ?? found.el);
    }
  }
  return { dialogs: outermost(dialogs), reachable: walk.found.filter((found) => reachable.has(found)) };
}

/** Returns the outermost positioned box around el that does not hold the backdrop too.
 * @type {(el: Element, backdrop: Element) => Element | null} */
function floatingAround(el, backdrop) {
  let box = null;
  for (let outer = /** @type {Element | null} */ (el); outer && !encloses(outer, backdrop); outer = parentOf(outer)) {
    if (/fixed|absolute/.test(getComputedStyle(outer).position)) box = outer;
  }
  return box;
}

/** @type {(el: Element, found: Found[]) => boolean} */
function isConsentBanner(el, found) {
  if (fillsViewport(el) || el.matches("nav, header, aside") || !CONSENT.test(`${textOf(el, "a")} ${el.id} ${attr(el, "title")}`))
    return false;
  return found.some((other) => /^(button|clickable|frame)$/.test(other.role) && encloses(el, other.el));
}

/** @type {(elements: Element[]) => Element[]} */
function outermost(elements) {
  const all = new Set(elements);
  return [...all].filter((el) => !nearest(parentOf(el), (outer) => all.has(outer)));
}

/** Names what covers a control, for a person.
 * @type {(cover: Element) => {kind: string, text: string}} */
function describeCover(cover) {
  const layer = nearest(cover, (el) => el.matches(DIALOGS) || /fixed|sticky/.test(getComputedStyle(el).position)) ?? cover;
  const text = textOf(layer);
  return {
    kind: CONSENT.test(text) ? "the cookie banner" : layer.matches(DIALOGS) ? "a dialog" : `a ${layer.localName} element`,
    text,
  };
}

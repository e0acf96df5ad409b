// @ts-check
// Watches an action: keeps its pointer from landing elsewhere, and waits for its effects.

/**
 * @typedef {object} Watch
 * @property {"press" | "hover" | "keys" | "wait" | "other"} kind
 * @property {Element | null} target null in the frames where the pointer must not land
 * @property {string} before the quiet state
 * @property {Set<Animation>} animations those that were running already
 * @property {MutationRecord[]} records
 * @property {DOMRect} [pressedAt] where the target was when the pointer landed on it
 * @property {boolean} [strayed] the pointer landed elsewhere, and was stopped
 * @property {boolean} [clicked]
 * @property {boolean} [changed]
 * @property {boolean} [submitted]
 * @property {boolean} [download]
 */

const FRAME_LIMIT_MS = 100; // a frame that is off the screen may never be drawn
const MOTION_LIMIT_MS = 600; // transitions are shorter; what moves for longer is decoration
const TIMER_LIMIT_MS = 2500; // a chain of timers, with room for a slow machine
const PARSE_LIMIT_MS = 10_000; // after this, a page that is still arriving is read as it stands
const MAX_RECORDS = 5000; // this many mutations are a change, whatever they are
const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const CHANGE_EVENTS = ["input", "change", "toggle", "scroll", "play", "pause", "invalid", "reset", "submit", "copy"];

/** @type {Watch | null} */
let watch = null;
let stirred = false; // something has changed since the last frame
let handling = false; // the page is handling our input
let attempted = false; // a button has been pressed in this document
let parseEnds = 0;
/** @type {(() => void) | null} */
let onMutation = null;

const observer = new MutationObserver((records) => {
  if (document.readyState === "loading") return;
  const background = !handling && (!watch || ask("background"));
  const own = handling ? records : records.filter((record) => !isRestless(subjectOf(record)));
  if (background || watch?.kind === "wait") noteRestless(records);
  if (own.length) onMutation?.();
  if (!own.length || (background && watch && watch.kind !== "wait")) return;
  stirred = true;
  if (watch && watch.records.length + own.length > MAX_RECORDS) watch.changed = true;
  else watch?.records.push(...own);
});

/** @param {Document | ShadowRoot} root */
function watchRoot(root) {
  observer.observe(root, {
    subtree: true,
    childList: true,
    attributes: true,
    attributeOldValue: true,
    characterData: true,
    characterDataOldValue: true,
  });
  for (const type of CHANGE_EVENTS) root.addEventListener(type, noteChange, true);
}

/** @param {Event} event */
function noteChange({ type, target }) {
  if (!watch) return;
  if (type === "submit" && target instanceof HTMLFormElement) noteSent(target);
  if (type === "submit") watch.submitted ||= target instanceof HTMLFormElement && posts(target, null);
  else if (type !== "change") watch.changed = true; // a change event may only mark leaving a field
  if (type === "scroll") stirred = true;
}

function noteHandling() {
  handling = true;
  scheduler.postTask(() => void (handling = false), { priority: "user-blocking" });
}

/** Stops a press that would land on anything but its target, before the page hears of it.
 * @param {Event} event */
function guardPointer(event) {
  if (!watch || !event.isTrusted || !(event instanceof MouseEvent)) return;
  noteHandling();
  if (watch.kind !== "press") return;
  const { target } = watch;
  if (event.type === "pointerdown" && !watch.pressedAt) {
    watch.strayed = !target || !reaches(target, elementAt(event.clientX, event.clientY));
    if (target && !watch.strayed) {
      // What the pointer's arrival did is no effect of the press.
      Object.assign(watch, {
        pressedAt: target.getBoundingClientRect(),
        records: [],
        changed: false,
        before: quietState(target, false),
      });
      ask("begin");
      attempted ||= target.matches(BUTTONS);
    }
  }
  if (event.type === "click") watch.clicked ||= target !== null && reaches(target, elementAt(event.clientX, event.clientY));
  if (watch.strayed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** @param {Event} event */
function noteDownload(event) {
  if (watch && "downloadRequest" in event && event.downloadRequest !== null) watch.download = true;
}

/** Starts listening. It is harmless to repeat, which a rewritten document needs. */
function openWatch() {
  for (const type of POINTER_EVENTS) addEventListener(type, guardPointer, true);
  for (const type of ["keydown", "input"]) addEventListener(type, noteHandling, true);
  /** @type {EventTarget | undefined} */ (Reflect.get(window, "navigation"))?.addEventListener("navigate", noteDownload);
}

/** @type {(limit: number, subscribe: (done: () => void) => void) => Promise<void>} */
function within(limit, subscribe) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limit);
    subscribe(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** Waits until a frame has been drawn, and the tasks that it queued have run. */
async function nextFrame() {
  await within(FRAME_LIMIT_MS, requestAnimationFrame);
  await scheduler.postTask(() => {});
}

/** @type {(limit: number) => Promise<void>} */
const nextMutation = (limit) => within(limit, (done) => (onMutation = done));

async function parsed() {
  parseEnds ||= performance.now() + PARSE_LIMIT_MS;
  if (document.readyState === "loading" || !loaded())
    await within(parseEnds - performance.now(), (done) => document.addEventListener("DOMContentLoaded", done));
  openBridge();
  openWatch();
  watchRoot(document);
}

/** Reports whether the deferred scripts have run. */
function loaded() {
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return document.readyState === "complete" || !timing || timing.domContentLoadedEventStart > 0;
}

/** Reports whether an animation will soon have moved or revealed something.
 * @type {(animation: Animation) => boolean} */
function isMotion({ playState, effect }) {
  if (
    playState !== "running" ||
    !(effect instanceof KeyframeEffect) ||
    Number(effect.getComputedTiming().endTime) > MOTION_LIMIT_MS
  )
    return false;
  if (effect.pseudoElement || effect.target?.closest("[class*=ripple i]")) return false;
  return effect
    .getKeyframes()
    .some((frame) =>
      Object.keys(frame).some((key) =>
        /^(opacity|visibility|transform|translate|scale|(max)?(height|width)$|top|left|right|bottom|margin|grid)/i.test(key),
      ),
    );
}

/** Waits for an element that is sliding into place.
 * @type {(el: Element) => Promise<void>} */
async function atRest(el) {
  const moving = document
    .getAnimations()
    .filter((animation) => isMotion(animation) && /** @type {KeyframeEffect} */ (animation.effect).target?.contains(el));
  if (moving.length)
    await within(MOTION_LIMIT_MS, (done) => void Promise.allSettled(moving.map(({ finished }) => finished)).then(done));
}

/** @type {(kind: Watch["kind"], id: string) => void} */
function begin(kind, id) {
  const target = id ? elementOf(id) : null;
  watch = {
    kind,
    target,
    before: kind === "press" && target ? "" : quietState(target, kind === "keys"),
    animations: new Set(document.getAnimations()),
    records: [],
  };
  ask("begin");
}

/** Waits until the action's timers have fired and the document has stopped changing. */
async function settle() {
  await parsed();
  const start = performance.now();
  for (let lastTimer = start; ;) {
    stirred = false;
    const waiting = ask("timers");
    await nextFrame();
    const now = performance.now();
    if (waiting || ask("timers")) lastTimer = now;
    const moving =
      stirred ||
      (watch !== null && document.getAnimations().some((animation) => !watch?.animations.has(animation) && isMotion(animation)));
    if (now - start > TIMER_LIMIT_MS || !(ask("timers") || (moving && now - lastTimer < MOTION_LIMIT_MS)))
      return watch?.download ?? false;
  }
}

/** Ends the watch, and reports what it saw. */
function end() {
  const seen = watch;
  watch = null;
  ask("end");
  if (!seen) return {};
  const { kind, target, pressedAt } = seen;
  const box = target?.getBoundingClientRect();
  // Leaving a field can bring up a message that moves a button between press and release.
  const slipped =
    pressedAt &&
    box &&
    !seen.clicked &&
    target?.matches(CONTROLS) &&
    !target.matches("[aria-haspopup], [aria-expanded], select") &&
    hasArea(box) &&
    Math.abs(box.y - pressedAt.y) > box.height / 2;
  return {
    changed:
      seen.changed || netChange(seen.records) || (seen.before !== "" && seen.before !== quietState(target, kind === "keys")),
    missed: kind === "press" && target !== null && !pressedAt,
    slipped: Boolean(slipped),
    submitted: seen.submitted,
  };
}

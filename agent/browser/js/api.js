// @ts-check
// What Go calls. This file comes last, as it starts the rest.

Reflect.set(globalThis, "turnout", {
  observe,
  confirmMeaning,
  elementOf,
  aim,
  aimThrough,
  boxAroundAim,
  scrollRegion,
  nextFrame,
  nextMutation,
  begin,
  settle,
  end,
  inspect,
  takeFocus,
  selectAll,
  holdsFocus,
  setValue,
  setChosen,
  readRows,
  scrollRows,
  /** @type {(el: Element, frameID: string) => void} */
  adopt(el, frameID) {
    frameIDs.set(el, frameID);
    frameOwners.set(frameID, el);
  },
});
openBridge();
openWatch();

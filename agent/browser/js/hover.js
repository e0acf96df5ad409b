// @ts-check
// Finds what reveals something when hovered, by reading the style sheets.

/** @typedef {{trigger: string, revealed: string}} HoverRule */

/** @type {WeakMap<CSSStyleSheet, {length: number, rules: HoverRule[]}>} */
const hoverRules = new WeakMap();

/** @type {(list: CSSRuleList, parent?: string) => HoverRule[]} */
function readHoverRules(list, parent = "") {
  return [...list].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? readHoverRules(rule.cssRules, parent) : [];
    const selectors = parent
      ? rule.selectorText.replaceAll("&", parent.includes(",") ? `:is(${parent})` : parent)
      : rule.selectorText;
    const nested = rule.cssRules.length ? readHoverRules(rule.cssRules, selectors) : [];
    if (
      !selectors.includes(":hover") ||
      !(rule.style.display || rule.style.visibility || rule.style.opacity || rule.style.maxHeight || rule.style.left)
    )
      return nested;
    const own = selectors.split(/,(?![^(]*\))/).flatMap((selector) => {
      // Either ".menu:hover .items", or ".items:is(.menu:hover *)" as utility frameworks write it.
      const trigger = /:is\((.*):hover \*\)/.exec(selector)?.[1] ?? /^(.*?):hover\S*\s+\S/.exec(selector)?.[1];
      return trigger ? { trigger, revealed: selector.replace(/(?<!\\):hover/g, "") } : [];
    });
    return [...own, ...nested];
  });
}

/** Returns a sheet's hover rules, or null if it is from another origin and so cannot be read.
 * @type {(sheet: CSSStyleSheet) => HoverRule[] | null} */
function hoverRulesOf(sheet) {
  try {
    const { length } = sheet.cssRules;
    if (hoverRules.get(sheet)?.length !== length) hoverRules.set(sheet, { length, rules: readHoverRules(sheet.cssRules) });
    return hoverRules.get(sheet)?.rules ?? [];
  } catch {
    return null;
  }
}

// Where the rules cannot be read, the usual shapes of hover menus stand in for them.
/** @type {HoverRule[]} */
const USUAL_HOVER_RULES = [
  { trigger: "li:has(> ul)", revealed: "nav li > ul" },
  { trigger: "tr, li", revealed: ":is(tr, li) button" },
];

/** Adds to triggers the elements of a root that hide something until they are hovered.
 * @type {(root: Document | ShadowRoot, triggers: Set<Element>) => void} */
function findHoverTriggers(root, triggers) {
  const rules = new Set(
    [...root.styleSheets, ...root.adoptedStyleSheets].flatMap((sheet) => hoverRulesOf(sheet) ?? USUAL_HOVER_RULES),
  );
  for (const { trigger, revealed } of rules) {
    if (!CSS.supports(`selector(:is(${trigger}))`) || !CSS.supports(`selector(${revealed})`)) continue;
    for (const el of root.querySelectorAll(revealed)) {
      if (el.matches("a[href^='#']:not([href='#'])")) continue; // a heading's permalink
      const box = isShown(el) && el.getBoundingClientRect();
      if (box && hasArea(box) && box.right > 0) continue;
      const source =
        el.previousElementSibling?.matches(trigger) && /[+~]/.test(revealed)
          ? el.previousElementSibling
          : el.parentElement?.closest(trigger);
      if (source) triggers.add(source);
    }
  }
}

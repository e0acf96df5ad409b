// @ts-check
// One pass over the document, which gathers its text and finds its controls.

/**
 * @typedef {object} Found A control or a frame, as the walk met it.
 * @property {Element} el
 * @property {string} role
 * @property {string[]} verbs beyond those that its role implies
 * @property {string} section
 * @property {Element | null} layer
 * @property {boolean} [dropped]
 *
 * @typedef {object} Scope What an element inherits from its ancestors.
 * @property {string} cursor
 * @property {Element | null} layer the outermost ancestor that floats over the page
 * @property {string} landmark
 * @property {Found | null} control
 * @property {boolean} inert
 * @property {boolean} inRow
 * @property {boolean} inList
 * @property {boolean} sideBySide
 */

/** @type {Record<string, string>} */
const LANDMARKS = {
  nav: "navigation",
  navigation: "navigation",
  banner: "header",
  footer: "footer",
  contentinfo: "footer",
  aside: "sidebar",
  complementary: "sidebar",
  menu: "menu",
  menubar: "menu",
};
const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
// How a page says that content is still to come. "Loading dock" does not.
const LOADING = /^\s*(loading|please wait|(loading|fetching|searching|please wait)\b.{0,40}(…|\.\.\.))\s*$/i;
const BUSY = "[aria-busy=true], [role=progressbar]:not([aria-valuenow], [aria-valuetext], progress), progress:not([value])";

class Walk {
  /** @type {string[]} */ lines = [];
  /** @type {string[]} */ headings = [];
  /** @type {Found[]} */ found = [];
  /** @type {Element[]} those that float over the page */ layers = [];
  /** @type {Set<Element>} those that may be error messages */ suspects = new Set();
  /** @type {Map<Element, string[]>} verbs that an element's container or a style sheet gives it */ granted = new Map();
  /** @type {Set<Element>} */ hovers = new Set();
  /** @type {Element[]} those that may say that the page is loading */ loaders = [];
  line = "";
  heading = "";
  firstOnScreen = scrollY > 0 ? -1 : 0;

  constructor() {
    findHoverTriggers(document, this.hovers);
    const top = document.body ?? document.documentElement;
    if (top)
      this.visit(top, {
        cursor: "auto",
        layer: null,
        landmark: "",
        control: null,
        inert: false,
        inRow: false,
        inList: false,
        sideBySide: false,
      });
    this.endLine();
    this.found = this.found.filter((found) => !found.dropped);
  }

  endLine() {
    const line = this.line && tidy(this.line);
    if (line && !/^[| ]+$/.test(line)) this.lines.push(line);
    this.line = "";
  }

  /** @param {Element} el @param {Scope} outer */
  visit(el, outer) {
    const tag = el.localName;
    if (UNREAD.has(tag)) return;
    const style = new Style(el);
    const { display, visible } = style;
    if (display === "none" || hidesContent(el, style)) return this.visitHidden(el, outer, style.all);

    if (visible && this.passThrough(el, tag, style, outer)) return;

    const scope = this.enter(el, style, outer);
    const separate = this.separator(el, display, outer, scope);
    separate();
    if (
      this.firstOnScreen < 0 &&
      !scope.layer &&
      !this.line &&
      display !== "inline" &&
      el.getBoundingClientRect().top >= 0 &&
      style.position !== "sticky"
    )
      this.firstOnScreen = this.lines.length;

    const found = visible && !scope.inert ? this.recognise(el, style, scope, outer) : null;
    const count = this.found.length;
    if (visible && looksLikeMessage(el)) this.suspects.add(el);
    if (visible && (tag === "progress" || el.hasAttributes()) && el.matches(BUSY)) this.loaders.push(el);
    if (
      !/^(select|textarea|iframe|frame|object|canvas|video|audio)$/.test(tag) &&
      (display === "inline" || style.all.contentVisibility !== "hidden")
    ) {
      for (const node of childrenOf(el)) {
        if (node instanceof Element) this.visit(node, scope);
        else if (visible && node instanceof Text) this.write(node.data, el, style.all, scope);
      }
    }
    if (found?.role === "clickable" && this.found.length > count) this.reviewContainer(found, this.found.slice(count));
    separate();
  }

  /** Walks an element that can only be text or a plain link, as most of a long page's are, without asking all that others are asked.
   * @param {Element} el @param {string} tag @param {Style} style @param {Scope} scope */
  passThrough(el, tag, style, scope) {
    const link = tag === "a" && style.display === "inline" && el.childElementCount === 0 && el.hasAttribute("href");
    const plain = link
      ? isBare(el)
      : tag === "li" && style.display === "list-item" && !el.hasAttributes() && el.childElementCount < 2 && style.cursor === scope.cursor;
    if (!plain || style.position !== "static" || style.overflow !== "visible" || this.firstOnScreen < 0) return false;
    if (scope.inert || scope.inRow || scope.sideBySide || listeners.has(el) || this.hovers.has(el) || this.granted.has(el)) return false;

    const inner = link ? { ...scope, control: this.add(el, "link", [], scope) } : scope;
    if (!link) this.endLine();
    for (let node = el.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) this.write(node.data, el, style.all, inner);
      else if (node instanceof Element) this.visit(node, inner);
    }
    if (!link) this.endLine();
    return true;
  }

  /** Keeps a field that is hidden only so that something prettier can stand in for it.
   * @param {Element} el @param {Scope} scope @param {CSSStyleDeclaration} style */
  visitHidden(el, scope, style) {
    if (scope.inert || !el.matches("input[type=checkbox], input[type=radio], input[type=file], select")) return;
    if (faceOf(el) !== el || (style.opacity === "0" && hasArea(el.getBoundingClientRect())))
      this.add(el, declaredRole(el), [], scope);
  }

  /** @param {Element} el @param {Style} style @param {Scope} outer @returns {Scope} */
  enter(el, style, outer) {
    const scope = { ...outer, cursor: style.cursor, sideBySide: style.display.endsWith("flex") && style.all.flexDirection === "row" };
    const role = attr(el, "role");
    const { position } = style;
    if (
      position === "fixed" ||
      el.localName === "dialog" ||
      /dialog$/.test(role) ||
      (position === "absolute" && fillsViewport(el))
    ) {
      this.layers.push(el);
      scope.layer ??= el;
    }
    const landmark = LANDMARKS[role || el.localName];
    if (landmark) scope.landmark = tidy(attr(el, "aria-label")) || landmark;
    if (/^h[1-6]$/.test(el.localName) || role === "heading") {
      const heading = textOf(el);
      if (heading && style.visible) this.headings.push(heading);
      if (scope.landmark) outer.landmark = scope.landmark = heading || scope.landmark;
      else this.heading = heading;
    }
    scope.inert = (outer.inert && !el.matches(":modal")) || el.hasAttribute("inert");
    const root = shadowOf(el);
    if (root) findHoverTriggers(root, this.hovers);
    return scope;
  }

  /** Returns what sets an element's text apart from its neighbours'.
   * @param {Element} el @param {string} display @param {Scope} outer @param {Scope} scope @returns {() => void} */
  separator(el, display, outer, scope) {
    if (display === "table-row" || attr(el, "role") === "row") {
      scope.inRow = !el.querySelector("table, h1, h2, form p"); // otherwise the table only lays the page out
    } else if (outer.inRow && (display === "table-cell" || /cell$|header$/.test(attr(el, "role")))) {
      if (el.previousElementSibling) this.line += " | ";
      return () => {};
    } else if (el.localName !== "br" && el.localName !== "text" && (display === "inline" || display === "contents")) {
      return () => {};
    } else if (
      outer.inRow ||
      (el.localName !== "br" && display.startsWith("inline")) ||
      (outer.sideBySide && !el.firstElementChild)
    ) {
      return () => void (this.line += " ");
    }
    return () => this.endLine();
  }

  /** @param {string} text @param {Element} el @param {CSSStyleDeclaration} style @param {Scope} scope */
  write(text, el, style, scope) {
    if (!scope.control && !scope.inRow && (soundsLikeError(text) || isRetort(el, text))) this.suspects.add(el);
    if (!scope.control && LOADING.test(text)) this.loaders.push(el);
    if (scope.inRow || !text.includes("\n") || style.whiteSpaceCollapse === "collapse") {
      this.line += text;
      return;
    }
    for (const [i, part] of text.split("\n").entries()) {
      if (i > 0) this.endLine();
      this.line += part;
    }
  }

  /** @param {Element} el @param {string} role @param {string[]} verbs @param {Scope} scope */
  add(el, role, verbs, scope) {
    /** @type {Found} */
    const found = { el, role, verbs, section: scope.landmark || this.heading, layer: scope.layer };
    this.found.push(found);
    return found;
  }

  /** Adds el to what was found, if it is a control or a frame.
   * @param {Element} el @param {Style} style @param {Scope} scope @param {Scope} outer */
  recognise(el, style, scope, outer) {
    if (/^(i?frame|object|embed)$/.test(el.localName))
      return hasArea(el.getBoundingClientRect()) ? this.add(el, "frame", [], scope) : null;
    const role = declaredRole(el);
    const scrolling =
      style.overflow !== "visible" && el.localName !== "select" && (scrolls(el, "y", style.all) || scrolls(el, "x", style.all));
    const cursor = scope.cursor === outer.cursor ? "" : scope.cursor;
    let verbs = role === "link" && !listeners.has(el) && isBare(el) ? [] : scriptedVerbs(el, cursor);
    if (this.hovers.has(el) && !verbs.includes("hover")) verbs.push("hover");
    if (role) {
      verbs = verbs.filter((verb) => verb !== "click" && (verb !== "drag" || isDraggable(el, cursor)));
      scope.control = this.add(el, role, scrolling ? [...verbs, "scroll"] : verbs, scope);
      return scope.control;
    }

    const kind = outer.control && outer.control.role !== "clickable" ? "" : collectionKind(el, scope);
    if (kind || scrolling) this.add(el, kind || "region", [...(kind ? ["read"] : []), ...(scrolling ? ["scroll"] : [])], scope);
    scope.inList ||= kind === "list" && el.matches("ul, ol");
    verbs = [...new Set([...verbs, ...(this.granted.get(el) ?? [])])];
    if (el === document.body || (el instanceof HTMLLabelElement && el.control)) return null;
    if (
      outer.control &&
      outer.control.role !== "listbox" &&
      !listeners.has(el) &&
      !el.hasAttribute("onclick") &&
      !this.hovers.has(el)
    ) {
      if (outer.control.role !== "clickable" || !verbs.length) return null;
    }
    const dropZone = (listeners.has(el) || el.hasAttributes()) && isDropZone(el);
    const items = verbs.length && !isDraggable(el, cursor) ? delegatesOf(el) : [];
    for (const item of items) this.granted.set(item, verbs);
    if (items.length) verbs = [];
    if (!verbs.length && !dropZone) return null;
    const found = this.add(el, "clickable", verbs.length ? verbs : ["hover"], scope);
    if (!dropZone) scope.control = found;
    return found;
  }

  /** Drops a clickable that only wraps other controls, or that listens for a whole region.
   * @param {Found} found @param {Found[]} inner */
  reviewContainer(found, inner) {
    const { el } = found;
    const controls = inner.filter((other) => !other.dropped && !other.verbs.includes("read"));
    const [only] = controls;
    if (!only || isDropZone(el) || isDraggable(el, getComputedStyle(el).cursor)) return;
    if (controls.length === 1 && textOf(el) === textOf(only.el)) {
      found.dropped = true;
      only.verbs = [...new Set([...only.verbs, ...found.verbs.filter((verb) => verb === "hover" || only.role === "clickable")])];
    } else if (!el.matches("li, tr, [role=row]") && getComputedStyle(el).cursor !== "pointer" && !this.hovers.has(el)) {
      found.dropped = controls.length > 3 || el.getBoundingClientRect().height > innerHeight / 2 || !textOf(el, CONTROLS);
    }
  }
}

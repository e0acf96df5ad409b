// @ts-check
// The one script that runs in the page's own world, before the page does. It
// learns what an isolated world cannot: who listens for what, where closed
// shadow roots are, and which timers an action set. bridge.js asks it by events.
(() => {
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const { apply } = Reflect;
  const later = queueMicrotask.bind(window);

  /**
   * Replaces a method with one that still looks native.
   * @param {object} owner
   * @param {string} name
   * @param {(native: Function, self: unknown, args: unknown[]) => unknown} around
   */
  function wrap(owner, name, around) {
    Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply: around }));
  }

  // Listeners.

  const TYPES = new Set(
    (
      "click dblclick contextmenu mousedown mouseup pointerdown pointerup mouseover mouseenter pointerenter " +
      "pointerover dragstart dragover drop keydown"
    ).split(" "),
  );
  /** @type {[WeakRef<Element>, string][]} */
  let untold = [];
  /** @type {WeakRef<ShadowRoot>[]} */
  const roots = [];
  const scanned = new WeakSet();
  let delegating = false;

  /** @type {(target: unknown, type: unknown) => void} */
  function heard(target, type) {
    if (typeof type !== "string" || !TYPES.has(type)) return;
    delegating = true;
    if (target instanceof Element) untold.push([new WeakRef(target), type]);
  }

  wrap(EventTarget.prototype, "addEventListener", (native, self, args) => {
    heard(self, args[0]);
    return apply(native, self, args);
  });
  for (const owner of [HTMLElement.prototype, SVGElement.prototype]) {
    for (const type of TYPES) {
      const native = Object.getOwnPropertyDescriptor(owner, "on" + type)?.set;
      if (!native) continue;
      Object.defineProperty(owner, "on" + type, {
        set(handler) {
          if (handler) heard(this, type);
          native.call(this, handler);
        },
      });
    }
  }

  /** Finds the handlers that React, Svelte and Solid keep on elements while they listen at the root. */
  function scanFrameworks() {
    for (const root of [document, ...roots.map((ref) => ref.deref())]) {
      for (const el of root?.querySelectorAll(":not(a[href], button, input, option)") ?? []) {
        if (scanned.has(el)) continue;
        scanned.add(el);
        for (const key of Object.keys(el)) {
          if (!/^__react(Props|EventHandlers)/.test(key)) {
            if (/^(__|\$\$)/.test(key)) heard(el, key.slice(2));
            continue;
          }
          for (const [prop, handler] of Object.entries(Reflect.get(el, key) ?? {})) {
            if (handler && prop.startsWith("on")) heard(el, prop.slice(2).toLowerCase().replace("double", "dbl"));
          }
        }
      }
    }
  }

  /** @type {WeakMap<object, WeakSet<Element>>} */
  const matched = new WeakMap();

  /** Finds the elements that jQuery's delegated handlers select. */
  function scanJQuery() {
    /** @type {{_data?: (owner: Node, key: string) => Record<string, {selector?: string}[]> | undefined, find: (selector: string, owner: Node) => Element[]} | undefined} */
    const jQuery = Reflect.get(window, "jQuery");
    for (const owner of [document, document.body]) {
      for (const [type, handlers] of Object.entries(jQuery?._data?.(owner, "events") ?? {})) {
        for (const handler of TYPES.has(type) ? handlers : []) {
          const known = matched.get(handler) ?? new WeakSet();
          matched.set(handler, known);
          for (const el of (handler.selector && jQuery?.find(handler.selector, owner)) || []) {
            if (!known.has(el)) heard(el, type);
            known.add(el);
          }
        }
      }
    }
  }

  function tellListeners() {
    try {
      if (delegating) scanFrameworks();
      scanJQuery();
    } catch {
      // A library that is not what it seems only costs us its hints.
    }
    untold = untold.filter(([ref, type]) => {
      const el = ref.deref();
      return el && (!el.isConnected || dispatch.call(el, new CustomEvent("turnout:listens", { detail: type, cancelable: true })));
    });
  }

  // Shadow roots. An event cannot carry a node out of one, so the other world is
  // handed a loose node, which then visits the root while that is still empty.

  const courier = document.createComment("");
  wrap(Element.prototype, "attachShadow", (native, self, args) => {
    const root = /** @type {ShadowRoot} */ (apply(native, self, args));
    roots.push(new WeakRef(root));
    dispatch.call(window, new FocusEvent("turnout:courier", { relatedTarget: courier }));
    root.appendChild(courier);
    dispatch.call(window, new Event("turnout:root"));
    courier.remove();
    return root;
  });

  // Timers. One is an action's own if the action set it, directly or through a
  // short chain of others. The rest are background: clocks, polls, carousels.

  const LOAD_HORIZON_MS = 250; // a loading page defers its rendering by less than this
  const ACTION_HORIZON_MS = 1000; // debounces are shorter; toasts and time-outs are longer
  const LINK_MS = 50; // the least that a link of a chain counts for, so that every chain ends
  const AWAIT_HOPS = 6; // how many promise steps after a callback still belong to it
  const own = new Set();
  let horizon = LOAD_HORIZON_MS;
  let action = 0;
  let spent = 0; // by the chain that is running; Infinity in the background

  /** @type {(chain: number, callback: Function, args: unknown[]) => void} */
  function run(chain, callback, args) {
    spent = chain;
    try {
      apply(callback, window, args);
    } finally {
      let hops = AWAIT_HOPS;
      later(function hop() {
        if (hops-- > 0) later(hop);
        else spent = 0;
      });
    }
  }

  wrap(window, "setTimeout", (native, self, [callback, delay, ...rest]) => {
    if (typeof callback !== "function") return apply(native, self, [callback, delay]);
    const chain = spent + Math.max(Number(delay) || 0, spent ? LINK_MS : 1);
    /** @type {unknown} */
    const id = apply(native, self, [() => run(own.delete(id) ? chain : Infinity, callback, rest), delay]);
    if (chain <= horizon) own.add(id);
    return id;
  });
  wrap(window, "setInterval", (native, self, [callback, delay, ...rest]) => {
    if (typeof callback !== "function") return apply(native, self, [callback, delay]);
    const owner = horizon === ACTION_HORIZON_MS && spent < Infinity ? action : -1;
    return apply(native, self, [() => run(owner === action ? horizon : Infinity, callback, rest), delay]);
  });
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (native, self, args) => {
      own.delete(args[0]);
      return apply(native, self, args);
    });
  }

  /** @type {Record<string, () => boolean | void>} */
  const answers = {
    listeners: tellListeners,
    timers: () => own.size > 0,
    background: () => spent === Infinity,
    begin() {
      own.clear();
      action++;
      horizon = ACTION_HORIZON_MS;
    },
    end() {
      own.clear();
      action++;
      horizon = 0;
    },
  };
  /** @param {Event} event */
  function answer(event) {
    if (event instanceof CustomEvent && answers[event.detail]?.()) event.preventDefault();
  }
  listen.call(window, "turnout:ask", answer);
  for (const name of ["open", "write", "writeln"]) {
    wrap(Document.prototype, name, (native, self, args) => {
      const result = apply(native, self, args);
      listen.call(window, "turnout:ask", answer); // a rewritten document loses its listeners
      return result;
    });
  }
})();

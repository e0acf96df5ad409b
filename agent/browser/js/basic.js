// @ts-check
const els = [];
globalThis.turnout = {
  observe: () => ({ url: location.href, title: document.title, text: document.body?.innerText ?? "",
    controls: [...document.querySelectorAll("a[href],button,input,textarea")].filter((e) => e.checkVisibility()).map((e) => {
      const field = e.matches("textarea,input:not([type=submit],[type=checkbox])");
      return { id: String(els.includes(e) ? els.indexOf(e) : els.push(e) - 1), role: field ? "textbox" : e.href ? "link" : "button",
        name: e.labels?.[0]?.innerText || e.innerText || e.name || "", verbs: [field ? "type" : "click"], url: e.href };
    }) }),
  aim: (id) => { const e = els[id]; e.scrollIntoView({ block: "center" }); const r = e.getBoundingClientRect(); return [r.x + r.width / 2, r.y + r.height / 2]; },
  ready: () => new Promise((done) => document.readyState === "loading" ? addEventListener("DOMContentLoaded", () => done()) : requestAnimationFrame(() => done())),
};

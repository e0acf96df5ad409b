export const themes = ["System", "Light", "Dark"];

export function setTheme(theme: string) {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme.toLowerCase();
}

setTheme(localStorage.getItem("theme") ?? "System");

/** Calls back when the colours change, for what is drawn on a canvas. Returns a function that ends that. */
export function onThemeChange(changed: () => void): () => void {
  const chosen = new MutationObserver(changed);
  const system = matchMedia("(prefers-color-scheme: dark)");
  chosen.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  system.addEventListener("change", changed);
  return () => {
    chosen.disconnect();
    system.removeEventListener("change", changed);
  };
}

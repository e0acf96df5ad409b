export const themes = ["System", "Light", "Dark"];

export function setTheme(theme: string) {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = theme.toLowerCase();
}

setTheme(localStorage.getItem("theme") ?? "System");

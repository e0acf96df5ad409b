// Only the cookie-banner variant loads this.

const banner = document.querySelector("[data-cookies]");
if (banner instanceof HTMLDialogElement && !localStorage.getItem("cookies")) {
  banner.addEventListener("submit", () => localStorage.setItem("cookies", "answered"));
  banner.showModal();
}

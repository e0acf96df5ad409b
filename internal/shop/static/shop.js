// Forms marked data-eager are sent as soon as they change, and those marked
// data-fetch are sent without leaving the page.

/** @param {ParentNode} scope @param {string} selector @param {string} text */
function show(scope, selector, text) {
  const element = scope.querySelector(selector);
  if (element) element.textContent = text;
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const body = new URLSearchParams();
  new FormData(form).forEach((value, name) => body.append(name, String(value)));
  const response = await fetch(form.action, { method: "POST", body });
  if (response.redirected) return location.assign(response.url);

  if (response.headers.get("Content-Type") !== "application/json") {
    if (!response.ok) throw new Error(response.statusText);
    const sums = document.querySelector("[data-sums]");
    if (sums) sums.innerHTML = await response.text();
    return;
  }
  /** @type {{message: string, in_cart?: number}} */
  const notice = await response.json();
  show(form, response.ok ? "[role=status]" : "[role=alert]", notice.message);
  if (notice.in_cart) show(document, "[data-count]", String(notice.in_cart));
}

for (const form of document.forms) {
  if ("eager" in form.dataset) form.addEventListener("change", () => form.requestSubmit());
  if ("fetch" in form.dataset) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      show(form, "[role=status]", "");
      show(form, "[role=alert]", "");
      send(form).catch(() => show(form, "[role=alert]", "Something went wrong. Please try again."));
    });
  }
}

document.querySelector("[data-confirm]")?.addEventListener("click", () => document.querySelector("dialog")?.showModal());

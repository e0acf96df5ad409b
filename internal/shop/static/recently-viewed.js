// Only the script-error variant loads this. It forgets that a first visit has nothing stored.

/** @type {string[]} */
const viewed = JSON.parse(localStorage.getItem("viewed") ?? "null");
localStorage.setItem("viewed", JSON.stringify([location.pathname, ...viewed.slice(0, 4)]));

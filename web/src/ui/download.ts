/** Saves what an address holds, without leaving the page. */
export function download(address: string, filename = "") {
  Object.assign(document.createElement("a"), { href: address, download: filename }).click();
}

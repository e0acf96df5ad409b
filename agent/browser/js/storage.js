// @ts-check
// Saves and restores web storage, for signin.go. It is sent on its own, only when needed.

/** @typedef {{name: string, value: string}} StoredItem */
/** @typedef {{origin: string, localStorage?: StoredItem[], sessionStorage?: StoredItem[]}} SavedOrigin */

/**
 * Adds to this origin's web storage, and returns all that it then holds.
 * @param {SavedOrigin} add
 * @returns {SavedOrigin}
 */
function exchangeStorage(add) {
  if (origin === "null") return { origin }; // a blank, error or sandboxed page has no storage
  /** @type {(storage: Storage, items?: StoredItem[]) => StoredItem[]} */
  const exchange = (storage, items) => {
    for (const { name, value } of items ?? []) storage.setItem(name, value);
    return Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "")
      .sort()
      .map((name) => ({ name, value: storage.getItem(name) ?? "" }));
  };
  return { origin, localStorage: exchange(localStorage, add.localStorage), sessionStorage: exchange(sessionStorage, add.sessionStorage) };
}

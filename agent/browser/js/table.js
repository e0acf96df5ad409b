// @ts-check
// Finds tables and lists, and reads their rows.

const LIST_ITEMS = 3; // fewer are not worth reading as data
const REPEATS = 4; // this many alike children make a list of anything
const CELL_LIMIT = 100_000;
const HEADER_CELLS = "thead :is(th, td), [role=columnheader], tr:not(:has(td)) > th";
const MAX_SPAN = 1000; // as in HTML itself

/** Returns the children that are of the same kind as the middle one.
 * @type {(el: Element) => Element[]} */
function alikeChildren(el) {
  const model = el.children[el.childElementCount >> 1];
  const alike = [];
  for (let child = el.firstElementChild; child; child = child.nextElementSibling) {
    if (child.localName === model?.localName && child.classList[0] === model.classList[0]) alike.push(child);
  }
  return alike;
}

/** @type {(el: Element) => boolean} */
const isTable = (el) => el instanceof HTMLTableElement || /^(table|grid|treegrid)$/.test(attr(el, "role"));

/** Returns "table" or "list" if el holds data worth reading whole, or else "".
 * @type {(el: Element, scope: Scope) => string} */
function collectionKind(el, scope) {
  if (!el.firstElementChild) return "";
  if (isTable(el)) return rowsOf(el).length > 1 && !el.matches("[role=presentation], [role=none], :has(table)") ? "table" : "";
  if (scope.landmark || scope.inList || scope.inRow || !el.firstElementChild.nextElementSibling) return "";
  if (el.matches("ul, ol, dl, [role=list], [role=feed]")) {
    return el.childElementCount >= LIST_ITEMS &&
      !el.matches(
        "header *, [role=tablist], [role=listbox], [role=tree], [class*=nav i], [class*=menu i], [class*=pagina i], [class*=breadcrumb i]",
      )
      ? "list"
      : "";
  }
  if (
    el.childElementCount < REPEATS ||
    !el.matches("div, section, main") ||
    el.matches("header *, form *, [role=rowgroup], [role=listbox]")
  )
    return "";
  const alike = alikeChildren(el);
  const [first] = alike;
  return first?.matches("div, article, a[class], li") &&
    alike.length >= REPEATS &&
    alike.length >= el.childElementCount * 0.7 &&
    textOf(first, `${BUTTONS}, label`)
    ? "list"
    : "";
}

/** @type {(el: Element) => Element[]} */
function rowsOf(el) {
  if (el instanceof HTMLTableElement) return [...el.rows];
  if (isTable(el)) return [...el.querySelectorAll("[role=row]")];
  if (el.matches("dl")) return [...el.querySelectorAll(":scope > dt, :scope > div > dt")];
  return el.matches("ul, ol") ? [...el.querySelectorAll(":scope > li")] : alikeChildren(el);
}

/** @type {(cell: Element) => string} */
function cellText(cell) {
  const field = cell.querySelector(FIELDS);
  const heads = cell.matches(HEADER_CELLS); // a box there ticks the column, and is no value
  const held =
    !field || isSecret(field) || (heads && field.matches("[type=checkbox]")) ? "" : field.matches("[type=checkbox], [type=radio]") ? String(isTicked(field)) : heldBy(field);
  return textOf(cell, "", CELL_LIMIT) || held || pictureName(cell);
}

/** Lays rows out as a grid, in which a cell that spans several places is in each of them.
 * @type {(rows: Element[]) => string[][]} */
function gridOf(rows) {
  /** @type {string[][]} */
  const grid = rows.map(() => []);
  for (const [y, row] of rows.entries()) {
    const cells = row instanceof HTMLTableRowElement ? row.cells : row.querySelectorAll("[role$=cell], [role$=header]");
    let x = 0;
    for (const cell of cells) {
      if (!cell.checkVisibility()) continue;
      while (grid[y]?.[x] !== undefined) x++;
      const text = cellText(cell);
      const across = Math.min(Number(attr(cell, "colspan")) || 1, MAX_SPAN);
      for (const spanned of grid.slice(y, y + (Number(attr(cell, "rowspan")) || 1)))
        for (let i = 0; i < across; i++) spanned[x + i] = text;
      x += across;
    }
  }
  return grid.map((row) => Array.from(row, (text) => text ?? ""));
}

/** Returns the rows that are drawn now, from top to bottom, which recycled ones are not in the document.
 * @type {(el: Element) => Element[]} */
function drawnRows(el) {
  const rows = rowsOf(el).filter(
    (row) => row.checkVisibility({ visibilityProperty: true }) || getComputedStyle(row).display === "contents",
  );
  const last = rows.at(-1);
  if (!last || getComputedStyle(last).position !== "absolute") return rows;
  return rows
    .map((row) => ({ row, y: row.getBoundingClientRect().top }))
    .sort((a, b) => a.y - b.y)
    .map(({ row }) => row);
}

/** @type {(id: string) => string} */
function readRows(id) {
  const el = elementOf(id);
  const rows = drawnRows(el);
  if (el.matches("dl"))
    return JSON.stringify({
      rows: rows.map((term) => [cellText(term), term.nextElementSibling?.matches("dd") ? cellText(term.nextElementSibling) : ""]),
    });
  if (!isTable(el)) return JSON.stringify({ rows: rows.map((row) => [cellText(row)]).filter(([text]) => text) });
  const grid = gridOf(rows);
  const isHeader = (/** @type {Element} */ row) =>
    row.matches("thead > *") || !row.querySelector("td, [role=cell], [role=gridcell]");
  const header = grid.splice(
    0,
    Math.max(
      rows.findIndex((row) => !isHeader(row)),
      0,
    ),
  );
  const columns = header[0]?.map((_, x) => tidy([...new Set(header.map((row) => row[x] ?? ""))].join(" ")));
  return JSON.stringify({ columns, rows: grid.filter((row) => row.some(Boolean)) });
}

/** Scrolls a collection to its first row, to its last, or a screen further.
 * @type {(id: string, to: "first" | "last" | "further") => void} */
function scrollRows(id, to) {
  const el = elementOf(id);
  const last = drawnRows(el).at(-1) ?? el;
  const scroller = scrollerOf(last, "y") ?? document.scrollingElement ?? el;
  if (to === "further")
    scroller.scrollBy({ top: Math.min(scroller.clientHeight, innerHeight) * SCROLL_SHARE, behavior: "instant" });
  else if (to === "first" && scroller === el) el.scrollTo({ top: 0, behavior: "instant" });
  else (to === "first" ? el : last).scrollIntoView({ block: "start", behavior: "instant" });
}

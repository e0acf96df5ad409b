// An edge's label has its event or delay on one line, and its guard on the next.

/** A longer line is cut, so that one guard does not push the whole flow apart. */
const MAX_LETTERS = 22;
const LETTER_WIDTH = 6.2;
export const LINE_HEIGHT = 13;

export function linesOf(label: string): string[] {
  const guard = label.indexOf("[");
  return (guard < 0 ? [label] : [label.slice(0, guard).trim(), label.slice(guard)])
    .filter(Boolean)
    .map((line) => (line.length > MAX_LETTERS ? `${line.slice(0, MAX_LETTERS - 1)}…` : line));
}

export function labelSize(label: string) {
  const lines = linesOf(label);
  return {
    width: Math.max(0, ...lines.map(({ length }) => length)) * LETTER_WIDTH,
    height: lines.length * LINE_HEIGHT,
  };
}

// Lays out a confusion matrix so that it can be read at any number of states.
import type { Cell } from "./report";

/** The most rows, and the most columns of states, that are read at a glance. */
export const SIDE = 12;

/** The turns that should have led to one state. */
export interface Line {
  expected: string;
  cells: Cell[];
  total: number;
  wrong: number;
}

export interface Column {
  label: string;
  /** Whether the column is one state, and not a sum. */
  state: boolean;
  holds: (cell: Cell) => boolean;
}

export const isRight = (cell: Cell) => cell.expected === cell.got;
export const turns = (cells: Cell[]) => cells.reduce((sum, cell) => sum + cell.count, 0);

/** A line for each expected state, those with the most mistakes first. */
export function lines(matrix: Cell[]): Line[] {
  return [...Map.groupBy(matrix, (cell) => cell.expected)]
    .map(([expected, cells]) => ({
      expected,
      cells,
      total: turns(cells),
      wrong: turns(cells) - turns(cells.filter(isRight)),
    }))
    .sort((a, b) => b.wrong - a.wrong || a.expected.localeCompare(b.expected));
}

/**
 * The columns for some lines. If their states fit, these make the usual square with the right turns on its diagonal.
 * Otherwise the right turns share a column, the states most often reached by mistake follow, and the last has the rest.
 */
export function columns(shown: Line[]): Column[] {
  const cells = shown.flatMap((line) => line.cells);
  const states = new Set([...shown.map((line) => line.expected), ...cells.map((cell) => cell.got)]);
  if (states.size <= SIDE) return [...states].map((id) => ({ label: id, state: true, holds: ({ got }) => got === id }));

  const mistakes = cells.filter((cell) => !isRight(cell));
  const reached = [...Map.groupBy(mistakes, (cell) => cell.got)].sort(([, a], [, b]) => turns(b) - turns(a));
  const named = reached.slice(0, SIDE).map(([id]) => id);
  const rest: Column = { label: "Others", state: false, holds: (cell) => !isRight(cell) && !named.includes(cell.got) };
  return [
    { label: "Right", state: false, holds: isRight },
    ...named.map((id): Column => ({ label: id, state: true, holds: (cell) => !isRight(cell) && cell.got === id })),
    ...(reached.length > SIDE ? [rest] : []),
  ];
}

import dagre from "@dagrejs/dagre";
import type { Definition } from "../api/types";
import { ANY, initialOf, type Way, waysOf } from "./ways";

export interface Point {
  x: number;
  y: number;
}
export type Positions = ReadonlyMap<string, Point>;

export const WIDTH = 184;
export const HEIGHT = 64;
const COLUMN = WIDTH + 48;
const ROW = HEIGHT + 28;

/** Past this many destinations a column no longer fits a screen, so they form a grid. */
export const FAN = 8;
/** Dagre takes seconds on a dense graph; past this many links it gets only the first into each block. */
const MAX_LINKS = 300;
/** Keeps the first destinations in one column beside the start, rather than beside where they lead. */
const START_PULL = 4;

/** All that the layout depends on. */
export interface Outline {
  initial: string;
  states: { id: string; position?: Point }[];
  ways: Way[];
}

export const outlineOf = (definition: Definition): Outline => ({
  initial: initialOf(definition),
  states: definition.states.map(({ id, position }) => ({ id, position })),
  ways: waysOf(definition),
});

/** Says where each state is drawn: where the file puts it, or else near a state that leads to it. */
export function place(outline: Outline): Positions {
  const { initial, states, ways } = outline;
  const placed = new Map(states.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])));
  if (placed.size === 0) return autoLayout(outline);

  const start = placed.get(initial) ?? { x: 0, y: 0 };
  placed.set(ANY, vacancy(placed, { x: start.x, y: start.y + ROW }));
  for (const { id } of states.filter(({ position }) => !position)) {
    const source = ways.find(({ from, to }) => to === id && placed.has(from));
    const near = source && placed.get(source.from);
    placed.set(id, vacancy(placed, near ? { x: near.x + COLUMN, y: near.y } : start));
  }
  return placed;
}

/** Returns the first free spot at or below the one wanted. */
function vacancy(placed: Positions, { x, y }: Point): Point {
  const column = [...placed.values()].filter((other) => Math.abs(other.x - x) < WIDTH).sort((a, b) => a.y - b.y);
  for (const other of column) if (Math.abs(other.y - y) < ROW) y = other.y + ROW;
  return { x, y };
}

/** Lays a flow out from left to right, whatever positions it has. */
export function autoLayout(outline: Outline): Positions {
  const blocks = blocksOf(outline);
  const blockOf = new Map(blocks.flatMap((ids, block) => ids.map((id) => [id, String(block)])));
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: ROW - HEIGHT, ranksep: 72 });
  blocks.forEach(({ length }, block) => {
    const columns = columnsFor(length);
    const size = { width: (columns - 1) * COLUMN + WIDTH, height: (Math.ceil(length / columns) - 1) * ROW + HEIGHT };
    graph.setNode(String(block), size);
  });
  let links = 0;
  for (const way of outline.ways) {
    const [from, to] = [blockOf.get(way.from), blockOf.get(way.to)];
    if (!from || !to || from === to || way.to === outline.initial || graph.hasEdge(from, to)) continue;
    if (links++ < MAX_LINKS || !graph.inEdges(to)?.length)
      graph.setEdge(from, to, { weight: from === "0" ? START_PULL : 1 });
  }
  dagre.layout(graph);

  return new Map(
    blocks.flatMap((ids, block) => {
      const { x, y, width, height } = graph.node(String(block));
      const rows = Math.ceil(ids.length / columnsFor(ids.length));
      // Dagre stacks siblings from the bottom up; upside down, they read in the order of the file.
      const [left, top] = [Math.round(x - width / 2), Math.round((graph.graph().height ?? 0) - y - height / 2)];
      return ids.map((id, i) => [id, { x: left + Math.floor(i / rows) * COLUMN, y: top + (i % rows) * ROW }]);
    }),
  );
}

/** Makes a grid about as wide as it is tall. */
const columnsFor = (states: number) => (states > FAN ? Math.round(Math.sqrt((states * ROW) / COLUMN)) : 1);

/** Groups the states that are laid out as one: the start, each wide fan, and a crowd that nothing leads to. */
function blocksOf({ initial, states, ways }: Outline): string[][] {
  const blocks = [ways.some(({ from }) => from === ANY) ? [initial, ANY] : [initial]];
  const free = new Set(states.map(({ id }) => id).filter((id) => id !== initial));
  const reached = new Set(ways.map(({ to }) => to));
  const fans = [...Map.groupBy(ways, ({ from }) => from).values()].map((fan) => fan.map(({ to }) => to));
  for (const crowd of [...fans, [...free].filter((id) => !reached.has(id))]) {
    const members = [...new Set(crowd)].filter((id) => free.has(id));
    if (members.length <= FAN) continue;
    blocks.push(members);
    for (const id of members) free.delete(id);
  }
  return [...blocks, ...[...free].map((id) => [id])];
}

// Lays out the children of one parent.
import dagre from "@dagrejs/dagre";
import { labelSize } from "./labels";
import { ANY } from "./ways";

export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}
export type Box = Point & Size;

export const WIDTH = 184;
export const HEIGHT = 64;
const COLUMN_GAP = 48;
const ROW_GAP = 28;
const COLUMN = WIDTH + COLUMN_GAP;
const ROW = HEIGHT + ROW_GAP;
const LEAF = { width: WIDTH, height: HEIGHT };

/** Past this many destinations a column no longer fits a screen, so they form a grid. */
export const FAN = 8;
/** Dagre takes seconds on a dense graph; past this many links it gets only the first into each block. */
const MAX_LINKS = 300;
/** Keeps the first destinations in one column beside the start, rather than beside where they lead. */
const START_PULL = 4;

export interface Level {
  initial: string;
  /** The node that stands for any state is drawn here. */
  any: boolean;
  states: ({ id: string; position?: Point } & Size)[];
  links: { from: string; to: string; label: string }[];
}

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const isLeaf = ({ height }: Size) => height === HEIGHT;

/** Keeps the positions that the states have, and finds room for the rest. */
export function settle(level: Level): Map<string, Point> {
  const { initial, any, states, links } = level;
  const fixed = states.flatMap(({ position, ...state }) => (position ? { ...state, ...position } : []));
  if (fixed.length === 0) return arrange(level);

  // A container may have grown over its neighbours since they were placed.
  const placed = new Map<string, Box>();
  const grown = !fixed.every(isLeaf);
  for (const box of fixed.sort((a, b) => a.y - b.y)) {
    const covered = grown && [...placed.values()].some((b) => overlap(box, b) && !(isLeaf(box) && isLeaf(b)));
    placed.set(box.id, covered ? vacancy(placed, box) : box);
  }

  const start = placed.get(initial) ?? { x: 0, y: 0 };
  if (any) placed.set(ANY, vacancy(placed, { ...LEAF, x: start.x, y: start.y + ROW }));
  for (const { id, width, height } of states.filter(({ position }) => !position)) {
    const source = links.find(({ from, to }) => to === id && placed.has(from));
    const near = source && placed.get(source.from);
    const { x, y } = near ? { x: near.x + near.width + COLUMN_GAP, y: near.y } : start;
    placed.set(id, vacancy(placed, { x, y, width, height }));
  }
  return new Map([...placed].map(([id, { x, y }]) => [id, { x, y }]));
}

/** Returns the first free spot at or below the one wanted. */
function vacancy(placed: Map<string, Box>, wanted: Box): Box {
  const spot = { ...wanted };
  const spaced = (box: Box) => ({ ...box, height: box.height + ROW_GAP });
  for (const other of [...placed.values()].map(spaced).sort((a, b) => a.y - b.y)) {
    if (overlap(spaced(spot), other)) spot.y = other.y + other.height;
  }
  return spot;
}

/** Lays the states out from left to right, whatever positions they have. */
export function arrange(level: Level): Map<string, Point> {
  const sizes = new Map(level.states.map((state) => [state.id, state]));
  const blocks = blocksOf(level);
  const blockOf = new Map(blocks.flatMap((ids, block) => ids.map((id) => [id, String(block)])));
  // Only a block's first state can be a container.
  const extra = ([first = ANY]: string[]) => (sizes.get(first)?.height ?? HEIGHT) - HEIGHT;
  const labelled = level.links.some(({ label }) => label);
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: labelled ? 2 * ROW_GAP : ROW_GAP, ranksep: labelled ? COLUMN_GAP : 72 });
  blocks.forEach((ids, block) => {
    const columns = columnsFor(ids.length);
    graph.setNode(String(block), {
      width: (columns - 1) * COLUMN + (sizes.get(ids[0] ?? ANY)?.width ?? WIDTH),
      height: (Math.ceil(ids.length / columns) - 1) * ROW + HEIGHT + extra(ids),
    });
  });
  let links = 0;
  for (const link of level.links) {
    const [from, to] = [blockOf.get(link.from), blockOf.get(link.to)];
    if (!from || !to || from === to || link.to === level.initial) continue;
    const { width, height } = labelSize(link.label);
    if (
      graph.hasEdge(from, to) ? width > graph.edge(from, to).width : links++ < MAX_LINKS || !graph.inEdges(to)?.length
    )
      graph.setEdge(from, to, { weight: from === "0" ? START_PULL : 1, width, height, labelpos: width ? "c" : "r" });
  }
  dagre.layout(graph);

  return new Map(
    blocks.flatMap((ids, block) => {
      const { x, y, width, height } = graph.node(String(block));
      const rows = Math.ceil(ids.length / columnsFor(ids.length));
      // Dagre stacks siblings from the bottom up; upside down, they read in the order of the file.
      const [left, top] = [Math.round(x - width / 2), Math.round((graph.graph().height ?? 0) - y - height / 2)];
      return ids.map((id, i) => [
        id,
        { x: left + Math.floor(i / rows) * COLUMN, y: top + (i % rows) * ROW + (i && extra(ids)) },
      ]);
    }),
  );
}

/** Makes a grid about as wide as it is tall. */
const columnsFor = (states: number) => (states > FAN ? Math.round(Math.sqrt((states * ROW) / COLUMN)) : 1);

/** Groups the states that are laid out as one: the start, each wide fan, and a crowd that nothing leads to. */
function blocksOf({ initial, any, states, links }: Level): string[][] {
  const blocks = [any ? [initial, ANY] : [initial]];
  const free = new Set(states.map(({ id }) => id).filter((id) => id !== initial));
  const leaves = new Set(states.filter(isLeaf).map(({ id }) => id));
  const reached = new Set(links.map(({ to }) => to));
  const fans = [...Map.groupBy(links, ({ from }) => from).values()].map((fan) => fan.map(({ to }) => to));
  for (const crowd of [...fans, [...free].filter((id) => !reached.has(id))]) {
    const members = [...new Set(crowd)].filter((id) => free.has(id) && leaves.has(id));
    if (members.length <= FAN) continue;
    blocks.push(members);
    for (const id of members) free.delete(id);
  }
  return [...blocks, ...[...free].map((id) => [id])];
}

// Lays a flow out level by level, from the inside out: a state is as large as its children need.
import type { Definition, Source } from "../api/types";
import { arrange, type Box, HEIGHT, type Level, type Point, settle, type Size, WIDTH } from "./level";
import { ANY, initialOf, lineage, parentsOf, type Way, waysOf } from "./ways";

/** Where each state is, measured from the corner of the room inside its parent. */
export type Positions = ReadonlyMap<string, Point>;

/** A state on the canvas. */
export interface Frame extends Box {
  /** The state and then its ancestors. */
  line: string[];
  /** The point from which its position is measured. */
  origin: Point;
  container: boolean;
  /** It is a child of a parallel state, which decides where it is drawn. */
  region: boolean;
}
export type Frames = ReadonlyMap<string, Frame>;

/** The room that a container keeps above its children, for its name, and on their other sides, for edges. */
export const HEAD = 48;
const PAD = 30;
const REGION_GAP = 16;

interface Branch {
  id: string;
  initial: string;
  parallel?: boolean;
  position?: Point;
  children: Branch[];
}

/** All that the layout depends on. */
export interface Outline {
  root: Branch;
  ways: Way[];
  /** The ways among each state's children, with those from deeper down counted as theirs. */
  links: [parent: string, links: Level["links"]][];
}

const branchOf = (state: Source & Omit<Branch, "initial" | "children">): Branch => ({
  id: state.id,
  initial: initialOf(state),
  parallel: state.parallel,
  position: state.position,
  children: state.states?.map(branchOf) ?? [],
});

export function outlineOf(definition: Definition): Outline {
  const [ways, parents] = [waysOf(definition), parentsOf(definition)];
  const lifted = ways.flatMap(({ from, to, also, list, label }) =>
    [to, ...also].flatMap((target) => {
      const [out, into] = [lineage(parents, from).reverse(), lineage(parents, target).reverse()];
      const fork = into.findIndex((id, depth) => id !== out[depth]);
      if (fork < 0 || (from !== ANY && fork === out.length)) return [];
      const link = { from: out[fork] ?? ANY, to: into[fork] ?? ANY, label: list === "handoff" ? "" : label };
      return { ...link, parent: into[fork - 1] ?? ANY };
    }),
  );
  const root = branchOf({ ...definition, id: ANY });
  root.initial = lineage(parents, root.initial).at(-1) ?? ANY;
  return { root, ways, links: [...Map.groupBy(lifted, ({ parent }) => parent)] };
}

const inside = ({ x, y }: Point): Point => ({ x: Math.max(0, x), y: Math.max(0, y) });

/** Returns the size of a state, given its children's boxes. */
function around(children: Box[]): Size {
  if (children.length === 0) return { width: WIDTH, height: HEIGHT };
  return {
    width: Math.max(...children.map((box) => inside(box).x + box.width)) + 2 * PAD,
    height: Math.max(...children.map((box) => inside(box).y + box.height)) + HEAD + PAD,
  };
}

function stack(regions: Level["states"]): Positions {
  let y = 0;
  return new Map(
    regions.map(({ id, height }) => {
      const at = { x: 0, y };
      y += height + REGION_GAP;
      return [id, at];
    }),
  );
}

function layOut({ root, ways, links }: Outline, method: (level: Level) => Positions): Positions {
  const [positions, linksIn] = [new Map<string, Point>(), new Map(links)];
  function visit({ id, initial, parallel, children }: Branch): Size {
    if (children.length === 0) return around([]);
    const states = children.map((child) => ({ id: child.id, position: child.position, ...visit(child) }));
    const placed = parallel
      ? stack(states)
      : method({
          initial: states.find((state) => state.id === initial)?.id ?? states[0]?.id ?? ANY,
          any: id === ANY && ways.some(({ from }) => from === ANY),
          states,
          links: linksIn.get(id) ?? [],
        });
    for (const [child, at] of placed) positions.set(child, at);
    return around(states.map((state) => ({ x: 0, y: 0, ...state, ...placed.get(state.id) })));
  }
  visit(root);
  return positions;
}

/** Says where each state is drawn: where the file puts it, or else near a state that leads to it. */
export const place = (outline: Outline) => layOut(outline, settle);

/** Lays a flow out from left to right, whatever positions it has. */
export const autoLayout = (outline: Outline) => layOut(outline, arrange);

/** Works out each state's rectangle on the canvas. */
export function framesOf({ root }: Outline, positions: Positions): Frames {
  const frames = new Map<string, Frame>();
  const at = (id: string) => positions.get(id) ?? { x: 0, y: 0 };
  function visit({ id, parallel, children }: Branch, origin: Point, ancestors: string[], region: boolean): Frame {
    const offset = ancestors.length ? inside(at(id)) : at(id);
    const [x, y, line] = [origin.x + offset.x, origin.y + offset.y, [id, ...ancestors]];
    const inner = children.map((child) => visit(child, { x: x + PAD, y: y + HEAD }, line, !!parallel));
    const size = around(inner.map((box) => ({ ...box, x: box.x - box.origin.x, y: box.y - box.origin.y })));
    if (parallel) for (const box of inner) box.width = size.width - 2 * PAD;
    const frame = { x, y, ...size, line, origin, container: inner.length > 0, region };
    frames.set(id, frame);
    return frame;
  }
  const any = positions.has(ANY) ? [{ ...root, children: [] }] : [];
  for (const branch of [...any, ...root.children]) visit(branch, { x: 0, y: 0 }, [], false);
  return frames;
}

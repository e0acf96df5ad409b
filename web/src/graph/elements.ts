// What the canvas draws for a flow.
import type { Definition } from "../api/types";
import { lanes } from "./lanes";
import { HEIGHT, type Positions, WIDTH } from "./layout";
import type { StateNodeType } from "./StateNode";
import type { WayEdgeType } from "./WayEdge";
import { ANY, initialOf, type Way, wayName } from "./ways";

/** What to paint on the graph. Ways are given by [wayName]. */
export interface Marks {
  active?: string[];
  taken?: string;
  coverage?: { unvisited: string[]; untested: string[] };
  flagged?: string[];
  selectedState?: string;
  selectedWay?: string;
}

/** Past this many ways nothing can be made out, so only those of the states in focus are drawn. */
export const MAX_EDGES = 600;

// The canvas puts ids into selectors, where a state's own could hold anything.
export const nodeId = (state: string) => `s${encodeURIComponent(state)}`;
export const stateId = (node: string) => decodeURIComponent(node.slice(1));

const classes = (flags: Record<string, unknown>) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export function nodesOf(definition: Definition, positions: Positions, marks: Marks): StateNodeType[] {
  const initial = initialOf(definition);
  const [unvisited, flagged] = [new Set(marks.coverage?.unvisited), new Set(marks.flagged)];
  const node = (id: string, data: StateNodeType["data"]): StateNodeType => ({
    id: nodeId(id),
    type: "state",
    data,
    position: positions.get(id) ?? { x: 0, y: 0 },
    width: WIDTH,
    height: HEIGHT,
    measured: { width: WIDTH, height: HEIGHT },
    selected: id === marks.selectedState,
    zIndex: 2, // above the edges that are raised
    ariaLabel: data.title,
    className: classes({
      "graph-any": data.any,
      "graph-active": marks.active?.includes(id),
      "graph-unvisited": data.unvisited,
      "graph-visited": marks.coverage && !data.any && !data.unvisited,
    }),
  });

  const nodes = definition.states.map(({ id, label, when, examples, reply, final }) =>
    node(id, {
      title: label || id,
      summary: when || (examples?.length ? `“${examples[0]}”` : (reply ?? "")),
      start: id === initial,
      end: final,
      flagged: flagged.has(id),
      unvisited: unvisited.has(id),
    }),
  );
  if (!definition.to?.length && !definition.stay?.handoff) return nodes;
  const any = node(ANY, { title: "Any state", summary: "Ways that every state has", any: true });
  return [{ ...any, draggable: false }, ...nodes];
}

export function edgesOf(ways: Way[], positions: Positions, marks: Marks): WayEdgeType[] {
  const untested = new Set(marks.coverage?.untested);
  const focus = [marks.selectedState, ...(marks.active ?? [])];
  const laneOf = lanes(ways, positions);
  return ways.flatMap((way) => {
    const name = wayName(way);
    const [taken, selected] = [name === marks.taken, name === marks.selectedWay];
    if (ways.length > MAX_EDGES && !taken && !selected && !focus.includes(way.from)) return [];
    const near = way.from === marks.selectedState || way.to === marks.selectedState;
    return {
      id: `${nodeId(way.from)}>${nodeId(way.to)}${way.after === undefined ? "" : "!"}`,
      type: "way",
      source: nodeId(way.from),
      target: nodeId(way.to),
      data: { way, lane: laneOf(way) },
      selected,
      zIndex: taken || selected || near ? 1 : 0,
      ariaLabel: `${way.from || "Any state"} to ${way.to}${way.after === undefined ? "" : ", hand-off"}`,
      className: classes({
        "graph-handoff": way.after !== undefined,
        "graph-untested": untested.has(name),
        "graph-near": near,
        "graph-taken": taken,
      }),
    };
  });
}

// What the canvas draws for a flow.
import type { Definition, State } from "../api/types";
import type { Frames } from "./layout";
import type { Route } from "./routes";
import type { StateNodeType } from "./StateNode";
import type { WayEdgeType } from "./WayEdge";
import { allStates, ANY, initialOf } from "./ways";

/** What to paint on the graph. Ways are given by name. */
export interface Marks {
  active?: string[];
  taken?: string | string[];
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

/** Containers lie this far under the edges, and each level of nesting one less. */
const FLOOR = -1000;

function summaryOf({ when, examples, reply, history, collect }: State): string {
  if (history) return `Back to where its parent was left (${history})`;
  return when || (examples?.length ? `“${examples[0]}”` : (reply ?? collect?.[0]?.ask ?? ""));
}

function workOf({ collect = [], entry = [] }: State): string {
  const values = collect.map(({ name }) => `{${name}}`);
  return [...values, ...entry.flatMap(({ name }) => (name ? `${name}()` : []))].join(" ");
}

export function nodesOf(definition: Definition, frames: Frames, marks: Marks): StateNodeType[] {
  const states = allStates(definition);
  const initial = initialOf(definition);
  const first = new Set(states.filter(({ parallel, history }) => !parallel && !history).map(initialOf));
  const [unvisited, flagged] = [new Set(marks.coverage?.unvisited), new Set(marks.flagged)];
  const active = new Set(marks.active?.flatMap((id) => frames.get(id)?.line ?? []));
  function node(id: string, data: StateNodeType["data"]): StateNodeType[] {
    const frame = frames.get(id);
    if (!frame) return [];
    const { x, y, width, height, line, container, region } = frame;
    const className = classes({
      "graph-any": data.any,
      "graph-history": data.history,
      "graph-container": container,
      "graph-region": region,
      "graph-active": active.has(id),
      "graph-unvisited": data.unvisited,
      "graph-visited": marks.coverage && !data.any && !data.history && !data.unvisited,
    });
    return [
      {
        id: nodeId(id),
        type: "state",
        data: { ...data, container },
        position: { x, y },
        width,
        height,
        measured: { width, height },
        selected: id === marks.selectedState,
        draggable: data.any || region ? false : undefined,
        zIndex: container ? FLOOR + line.length : 2, // above the edges that are raised
        ariaLabel: data.title,
        className,
      },
    ];
  }

  return [
    ...node(ANY, { title: "Any state", summary: "Ways that every state has", any: true }),
    ...states.flatMap((state) => {
      const { id, label, final, parallel, history } = state;
      const nested = (frames.get(id)?.line.length ?? 0) > 1;
      return node(id, {
        title: label || id,
        summary: summaryOf(state),
        work: workOf(state),
        start: id === initial,
        first: id !== initial && first.has(id),
        end: final ? (nested ? "Done" : "End") : undefined,
        parallel,
        history: !!history,
        flagged: flagged.has(id),
        unvisited: unvisited.has(id),
      });
    }),
  ];
}

export function edgesOf(routes: Route[], marks: Marks): WayEdgeType[] {
  const [untested, took] = [new Set(marks.coverage?.untested), new Set([marks.taken].flat())];
  const focus = [marks.selectedState, ...(marks.active ?? [])];
  return routes.flatMap((route) => {
    const { way, target } = route;
    const [taken, selected] = [took.has(way.name), way.name === marks.selectedWay];
    if (routes.length > MAX_EDGES && !taken && !selected && !focus.includes(way.from)) return [];
    const near = way.from === marks.selectedState || target === marks.selectedState;
    const handoff = way.list === "handoff";
    return {
      id: `${nodeId(way.from)}>${nodeId(target)}>${way.list}${way.index}`,
      type: "way",
      source: nodeId(way.from),
      target: nodeId(target),
      data: { route },
      selected,
      zIndex: taken || selected || near ? 1 : 0,
      ariaLabel: [`${way.from || "Any state"} to ${target}`, handoff ? "hand-off" : way.label]
        .filter(Boolean)
        .join(", "),
      className: classes({
        "graph-handoff": handoff,
        "graph-automatic": !handoff && way.list !== "to",
        "graph-untested": untested.has(way.name),
        "graph-near": near,
        "graph-taken": taken,
      }),
    };
  });
}

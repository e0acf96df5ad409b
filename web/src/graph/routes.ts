// The line that each way follows, and a place on it for its label.
import { labelSize } from "./labels";
import { lanes, type Leg, onCurve } from "./lanes";
import { type Frames, HEAD } from "./layout";
import { type Box, overlap, type Point, WIDTH } from "./level";
import type { Way } from "./ways";

export interface Route {
  way: Way;
  /** The target that this line leads to: a way with several has a route to each. */
  target: string;
  path: string;
  end: Point;
  label?: Point;
}

/** How far a detour keeps from its source and its target. They differ, so that ways in and ways out stay apart. */
const OUT = 16;
const IN = 22;
const ARROW = 6;
/** Ways between the same two states run this far below the middle, in turn. A hand-off takes the second place. */
const DROPS = [0, 16, -16, 26, -26];
/** The places that a label tries, as fractions of its line. */
const STOPS = [0.5, 0.62, 0.38, 0.74, 0.26, 0.86, 0.14];

export function routesOf(ways: Way[], frames: Frames): Route[] {
  const legs = legsOf(ways, frames);
  const laneOf = lanes(legs, frames);
  // A label keeps off states, and off the names of containers.
  const occupied: Box[] = [...frames.values()].map((frame) =>
    frame.container ? { ...frame, width: WIDTH, height: HEAD / 2 } : frame,
  );

  return legs.map((leg) => {
    const { way, to, start, end } = leg;
    const lane = laneOf(leg);
    const [tip, middle] = [end.x - ARROW, (start.x + end.x - ARROW) / 2];
    const path =
      lane === undefined
        ? `M${start.x} ${start.y}C${middle} ${start.y} ${middle} ${end.y} ${tip} ${end.y}`
        : `M${start.x} ${start.y}h${OUT}V${lane}H${end.x - IN}V${end.y}H${tip}`;
    const route = { way, target: to.line[0] ?? way.to, path, end };
    if (!way.label) return route;

    const along = (t: number) =>
      lane === undefined ? onCurve(start, end, t) : { x: start.x + (end.x - start.x) * t, y: lane };
    const size = labelSize(way.label);
    const boxAt = ({ x, y }: Point) => ({ x: x - size.width / 2, y: y - size.height / 2, ...size });
    const spots = [0, 1, -1].flatMap((side) =>
      STOPS.map(along).map(({ x, y }) => ({ x, y: y + (side * size.height) / 2 })),
    );
    const label = spots.find((spot) => !occupied.some((box) => overlap(box, boxAt(spot)))) ?? along(0.5);
    occupied.push(boxAt(label));
    return { ...route, label };
  });
}

function legsOf(ways: Way[], frames: Frames): Leg[] {
  const seen = new Map<string, number>();
  return ways.flatMap((way) =>
    [...new Set([way.to, ...way.also])].flatMap((target) => {
      const [from, to] = [frames.get(way.from), frames.get(target)];
      if (!from || !to) return [];
      const pair = `${way.from}\n${target}`;
      const earlier = seen.get(pair) ?? 0;
      seen.set(pair, earlier + 1);
      const drop = DROPS[(way.list === "handoff" ? earlier || 1 : earlier) % DROPS.length] ?? 0;
      // A way to a descendant starts on the inside of its source.
      const start = to.line.includes(way.from, 1)
        ? { x: from.x, y: from.y + HEAD }
        : { x: from.x + from.width, y: from.y + from.height / 2 + drop };
      return { way, from, to, start, end: { x: to.x, y: to.y + to.height / 2 + drop } };
    }),
  );
}

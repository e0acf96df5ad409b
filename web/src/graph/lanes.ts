// An edge that would cross a state runs along a lane: a height at which nothing is in its way.
import type { Frame, Frames } from "./layout";
import { FAN, type Point } from "./level";
import type { Way } from "./ways";

/** How far a lane keeps from a state: half the space between two rows. */
const GAP = 14;
/** Labelled ways keep this far apart, so that it is clear whose label is whose. */
const APART = 12;

const SAMPLES = Array.from({ length: 33 }, (_, i) => i / 32);

/** Returns the point at fraction t of the curve that a way follows where it needs no lane. */
export const onCurve = (start: Point, end: Point, t: number): Point => ({
  x: start.x + (end.x - start.x) * t * (1.5 - 1.5 * t + t * t),
  y: start.y + (end.y - start.y) * t * t * (3 - 2 * t),
});

/** A way between two states that are on the canvas. */
export interface Leg {
  way: Way;
  from: Frame;
  to: Frame;
  start: Point;
  end: Point;
}

/** Returns the lane of each leg that needs one. A wide fan out shares one above its states, and a fan in one below. */
export function lanes(legs: Leg[], frames: Frames): (leg: Leg) => number | undefined {
  const plain = ({ way }: Leg) => !way.label || way.list === "handoff";
  function shared(end: "from" | "to", lane: (fan: Leg[]) => number) {
    const wide = [...Map.groupBy(legs.filter(plain), (leg) => leg[end])].filter(([, fan]) => fan.length > FAN);
    return new Map(wide.map(([frame, fan]) => [frame, lane(fan)]));
  }
  const above = shared("from", (fan) => Math.min(...fan.map(({ to }) => to.y)) - 2 * GAP);
  const below = shared("to", (fan) => Math.max(...fan.map(({ from }) => from.y + from.height)) + 2 * GAP);
  const states = [...frames.values()];
  const used: { lane: number; left: number; right: number }[] = [];

  return (leg) => {
    if (plain(leg)) return above.get(leg.from) ?? below.get(leg.to) ?? freeLanes(leg, states, [GAP])[0];
    const [left, right] = [Math.min(leg.start.x, leg.end.x) - 2 * GAP, Math.max(leg.start.x, leg.end.x) + 2 * GAP];
    const free = freeLanes(leg, states, [GAP, GAP + APART, GAP + 2 * APART]);
    const beside = used.filter((other) => other.left < right && left < other.right);
    const lane = free.find((y) => beside.every((other) => Math.abs(other.lane - y) >= APART)) ?? free[0];
    if (lane !== undefined) used.push({ lane, left, right });
    return lane;
  };
}

/** Lists the lanes that a leg could take, the shortest first, or none if it can go straight. */
function freeLanes({ from, to, start, end }: Leg, states: Frame[], gaps: number[]): number[] {
  const entered = [...from.line.slice(1), ...to.line.slice(1)];
  const between = states.filter(
    ({ x, width, line: [id = ""] }) =>
      x + width > Math.min(start.x, end.x) && x < Math.max(start.x, end.x) && !entered.includes(id),
  );
  const clear = (top: number, bottom: number) => between.every(({ y, height }) => y + height < top || y > bottom);
  const [upper, lower] = [Math.min(start.y, end.y), Math.max(start.y, end.y)];
  // A way out of a container is long, so only the part of its curve beside each state counts.
  const passes = ({ x, y, width, height }: Frame) => {
    const beside = SAMPLES.map((t) => onCurve(start, end, t)).filter((at) => at.x > x - GAP && at.x < x + width + GAP);
    return (
      beside.length > 0 &&
      (beside.every((at) => at.y < y - GAP / 2) || beside.every((at) => at.y > y + height + GAP / 2))
    );
  };
  if (start.x <= end.x && (clear(upper, lower) || (entered.length > 0 && between.every(passes)))) return [];

  const detour = (lane: number) => Math.abs(lane - upper) + Math.abs(lane - lower);
  const heights = between.flatMap(({ y, height }) => gaps.flatMap((gap) => [y + height + gap, y - gap]));
  return [...new Set(heights)].sort((a, b) => detour(a) - detour(b)).filter((lane) => clear(lane, lane));
}

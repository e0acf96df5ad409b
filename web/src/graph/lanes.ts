// An edge that would cross a state runs along a lane: a height at which nothing is in its way.
import { FAN, HEIGHT, type Point, type Positions, WIDTH } from "./layout";
import type { Way } from "./ways";

/** How far a lane keeps from a state: half the space between two rows. */
const GAP = 14;

/** Returns the lane of each way that needs one. A wide fan out shares one above its states, and a fan in one below. */
export function lanes(ways: Way[], positions: Positions): (way: Way) => number | undefined {
  const at = (id: string) => positions.get(id) ?? { x: 0, y: 0 };
  function shared(end: "from" | "to", lane: (fan: Way[]) => number) {
    const wide = [...Map.groupBy(ways, (way) => way[end])].filter(([, fan]) => fan.length > FAN);
    return new Map(wide.map(([id, fan]) => [id, lane(fan)]));
  }
  const above = shared("from", (fan) => Math.min(...fan.map(({ to }) => at(to).y)) - 2 * GAP);
  const below = shared("to", (fan) => Math.max(...fan.map(({ from }) => at(from).y)) + HEIGHT + 2 * GAP);
  const states = [...positions.values()];
  return (way) => above.get(way.from) ?? below.get(way.to) ?? freeLane(at(way.from), at(way.to), states);
}

function freeLane(from: Point, to: Point, states: Point[]): number | undefined {
  const [start, end] = [from.x + WIDTH, to.x];
  const between = states.filter(({ x }) => x + WIDTH > Math.min(start, end) && x < Math.max(start, end));
  const clear = (top: number, bottom: number) => between.every(({ y }) => y + HEIGHT < top || y > bottom);
  const [upper, lower] = [Math.min(from.y, to.y) + HEIGHT / 2, Math.max(from.y, to.y) + HEIGHT / 2];
  if (start <= end && clear(upper, lower)) return undefined;

  const detour = (lane: number) => Math.abs(lane - upper) + Math.abs(lane - lower);
  return between
    .flatMap(({ y }) => [y + HEIGHT + GAP, y - GAP])
    .sort((a, b) => detour(a) - detour(b))
    .find((lane) => clear(lane, lane));
}

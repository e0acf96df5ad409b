// Reads a tape: where everything is at a step, and what has happened by then.
import type { Consultation, Flight, FlightNews, Frame, Recording, Tape, Thing, Track, Vec } from "./types";

// These are the world's, in package lab.
export const WIDTH = 1600;
export const HEIGHT = 720;
export const STEPS_A_SECOND = 60;
export const FRAME_STEPS = 6;
export const SENSOR_RANGE = 340;
export const DESTINATION_RADIUS = 35;

const STATUSES = ["flying", "arrived", "destroyed", "timed out"] as const;

export const seconds = (step: number) => step / STEPS_A_SECOND;
export const distance = (a: Vec, b: Vec) => Math.hypot(a.x - b.x, a.y - b.y);

/** Adds news to what is known of a flight. */
export const spliced = (known: Recording | undefined, news: FlightNews): Recording => ({
  flight: (news.flight ?? known?.flight) as Flight,
  tapes: news.tapes.map((more, track) => {
    const { frames = [], rounds = [], consultations = [] } = known?.tapes[track] ?? {};
    return {
      frames: frames.concat(more.frames ?? []),
      rounds: rounds.concat(more.rounds ?? []),
      consultations: consultations.concat(more.consultations ?? []),
    };
  }),
});

function fleetIn(frame: Frame | undefined) {
  return (frame?.drones ?? []).map(
    ([x, y, heading, speed, health, battery, grazes, status, planning, scanned], index) => ({
      ...{ index, x, y, heading, speed, health, battery, grazes },
      status: STATUSES[status] ?? "flying",
      planning: planning > 0,
      scanned: scanned > 0,
    }),
  );
}

export type Drone = ReturnType<typeof fleetIn>[number];

/** The step, or the tape's last if it ends sooner. */
export const within = (tape: Tape, step: number) => Math.min(step, tape.frames.at(-1)?.step ?? 0);

/** The fleet at a step, which may lie between two frames. */
export function fleetAt({ frames }: Tape, step: number): Drone[] {
  const index = Math.min(Math.floor(step / FRAME_STEPS), frames.length - 1);
  const [from, to] = [frames[index], frames[index + 1]];
  if (!from || !to || step === from.step) return fleetIn(from);
  if (step >= to.step) return fleetIn(to);
  const share = (step - from.step) / (to.step - from.step);
  return fleetIn(from).map((drone) => {
    const [x = drone.x, y = drone.y, heading = drone.heading] = to.drones[drone.index] ?? [];
    const turn = Math.atan2(Math.sin(heading - drone.heading), Math.cos(heading - drone.heading));
    return {
      ...drone,
      x: drone.x + (x - drone.x) * share,
      y: drone.y + (y - drone.y) * share,
      heading: drone.heading + turn * share,
    };
  });
}

/** The first frame in which a drone no longer flies. */
export const endOf = ({ frames }: Tape, drone: number) =>
  frames.findIndex(({ drones }) => STATUSES[drones[drone]?.[7] ?? 0] !== "flying");

/** The objects that have appeared by a step, where they then are. */
export function objectsAt({ start }: Track, step: number): Thing[] {
  return (start.objects ?? []).flatMap((thing) => {
    const age = seconds(step - Math.ceil((thing.appears_s ?? 0) * STEPS_A_SECOND));
    const { x, y } = thing.velocity ?? { x: 0, y: 0 };
    return age < 0 ? [] : { ...thing, at: { x: thing.at.x + x * age, y: thing.at.y + y * age } };
  });
}

/** A drone's decisions up to a step, each with its round and that round's index. */
export function decisionsOf({ rounds }: Tape, drone: number, step: number) {
  return rounds.flatMap((round, index) => {
    const pick = round.flown <= step && round.picks.find((pick) => pick.drone === drone);
    return pick ? { ...pick, round, index } : [];
  });
}

export const answeredBy = ({ consultations }: Tape, step: number): Consultation[] =>
  consultations.filter(({ answered_s }) => answered_s <= seconds(step));

export const holds = ({ advice }: Consultation, step: number) =>
  !!advice && advice.from_s <= seconds(step) && seconds(step) < advice.until_s;

/** What has happened by a step. */
export function tally(tape: Tape, step: number) {
  const fleet = fleetAt(tape, step);
  const rounds = tape.rounds.filter(({ flown }) => flown < step);
  const picks = rounds.flatMap((round) => round.picks);
  const answered = answeredBy(tape, step);
  const those = (status: Drone["status"]) => fleet.filter((drone) => drone.status === status).length;
  const sum = (numbers: (number | undefined)[]) => numbers.reduce<number>((total, n) => total + (n ?? 0), 0);
  return {
    drones: fleet.length,
    arrived: those("arrived"),
    flying: those("flying"),
    lost: those("destroyed") + those("timed out"),
    collisions: those("destroyed") + sum(fleet.map((drone) => drone.grazes)),
    decisions: picks.length,
    byModel: picks.filter((pick) => pick.by === "model").length,
    vetoes: picks.filter((pick) => pick.vetoed).length,
    takeovers: picks.filter((pick) => pick.took_over).length,
    escalations: answered.length + fleet.filter((drone) => drone.planning).length,
    requests: sum(rounds.map((round) => round.requests)),
    cost: sum(rounds.map((round) => round.cost_usd)) + sum(answered.map(({ usage }) => usage.cost_usd)),
    fault: rounds.findLast((round) => round.fault)?.fault,
  };
}

/** The step at which a drone first had an unknown object in range. */
export function firstUnknown(track: Track, { frames }: Tape, drone: number): number | undefined {
  const unknowns = { ...track, start: { ...track.start, objects: track.start.objects?.filter(isUnknown) ?? null } };
  return frames.find(({ step, drones }) => {
    const [x = NaN, y = NaN] = drones[drone] ?? [];
    return objectsAt(unknowns, step).some(({ at }) => distance(at, { x, y }) < SENSOR_RANGE);
  })?.step;
}

const isUnknown = (thing: Thing) => thing.class === "UNKNOWN";

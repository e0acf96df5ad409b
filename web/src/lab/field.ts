// Draws all that moves on the map.
import { circle, faint, type Pen, polar } from "./pen";
import { cross, drawBody, drawCraft, drawPaths, legible } from "./shapes";
import { distance, type Drone, fleetAt, FRAME_STEPS, objectsAt, SENSOR_RANGE } from "./tape";
import type { Trails } from "./trails";
import type { Inspection, Tape, Thing, Track, Vec } from "./types";
import { colourOf } from "./words";

export interface Layers {
  sensors: boolean;
  trails: boolean;
  paths: boolean;
}

/** What a map shows, at whatever step. */
export interface Scene {
  track: Track;
  tape: Tape;
  layers: Layers;
  selected: number;
  inspection?: Inspection;
}

/** Drones that have arrived stand in a ring round the destination. */
export const PARKING_RADIUS = 56;
/** A click this near a drone selects it. */
const REACH = 24;
/** A drone that is nearer the top than this has its name below it. */
const LABEL_ROOM = 40;
const PULSE_SECONDS = 2;
const SPIN_SECONDS = 3;

/** The metres that names are high. A small map has larger ones, and a phone's has none on its rocks. */
function nameSizes({ pixels }: Pen): { name: number; rock?: number } {
  if (pixels <= 450) return { name: 36 };
  return pixels <= 700 ? { name: 25, rock: 21 } : { name: 18, rock: 16 };
}

/** The fleet at a step, each drone where it is drawn. */
function placed({ track, tape }: Scene, step: number): Drone[] {
  return fleetAt(tape, step).map((drone, index, fleet) => {
    const angle = Math.PI + (index / fleet.length) * 2 * Math.PI;
    return drone.status === "arrived" ? { ...drone, ...polar(angle, PARKING_RADIUS, track.start.destination) } : drone;
  });
}

/** The drone that a click at a place would select. */
export const droneAt = (scene: Scene, step: number, place: Vec): Drone | undefined =>
  placed(scene, step)
    .filter((drone) => distance(drone, place) <= REACH)
    .sort((a, b) => distance(a, place) - distance(b, place))[0];

/** Draws a step. What pulses or spins does so by the clock, which is in seconds, or 0 to keep it still. */
export function drawField(pen: Pen, trails: Trails, scene: Scene, step: number, clock: number) {
  const { track, tape, layers, selected, inspection } = scene;
  const fleet = placed(scene, step);
  const flying = fleet.filter(({ status }) => status === "flying");
  const own = flying.find(({ index }) => index === selected);
  const objects = objectsAt(track, step);

  pen.clear(layers.trails ? trails.upTo(tape.frames, Math.floor(step / FRAME_STEPS), selected) : undefined);
  if (layers.sensors) drawSensors(pen, flying, own, objects);
  if (own) drawCourse(pen, own, track.start.destination);
  for (const thing of objects) {
    const identified = thing.class === "UNKNOWN" && fleet[selected]?.scanned;
    drawObject(pen, identified ? { ...thing, class: "DEBRIS" } : thing, clock);
  }
  if (layers.paths && inspection && own) drawPaths(pen, inspection);
  for (const drone of fleet) {
    const colour = colourOf(drone.index);
    if (drone.index === selected) pen.draw(circle(REACH, drone), { fill: faint(colour, 16), stroke: colour });
    drawDrone(pen, drone, track.start.drones[drone.index]?.id ?? "", clock);
  }
}

function drawSensors(pen: Pen, flying: Drone[], own: Drone | undefined, objects: Thing[]) {
  for (const drone of flying) {
    const colour = colourOf(drone.index);
    const ink = drone === own ? { fill: faint(colour, 5), stroke: faint(colour, 50) } : { stroke: faint(colour, 15) };
    pen.draw(circle(SENSOR_RANGE, drone), ink);
  }
  if (!own) return;
  const contacts = [...objects.map(({ at }) => at), ...flying].filter((other) => distance(own, other) < SENSOR_RANGE);
  const lines = contacts.map(({ x, y }) => `M${own.x} ${own.y}L${x} ${y}`).join("");
  pen.draw(new Path2D(lines), { stroke: colourOf(own.index), opacity: 0.5 });
}

/** A curve from the nose to the destination. It is for the eye: no pilot plans it. */
function drawCourse(pen: Pen, drone: Drone, to: Vec) {
  const { x, y } = polar(drone.heading, distance(drone, to) / 3, drone);
  const curve = new Path2D(`M${drone.x} ${drone.y}Q${x} ${y} ${to.x} ${to.y}`);
  pen.draw(curve, { stroke: colourOf(drone.index), width: 1.5, dash: [1, 6], opacity: 0.7 });
}

function drawObject(pen: Pen, thing: Thing, clock: number) {
  const { id, at, radius } = thing;
  const { name, rock } = nameSizes(pen);
  drawBody(pen, thing);
  if (thing.class === "UNKNOWN") {
    const spread = Math.sqrt((clock / PULSE_SECONDS) % 1);
    pen.draw(circle(radius * (1 + spread / 2), at), { stroke: "var(--unknown)", opacity: 1 - spread });
    pen.write(`${id} ?`, at, { fill: "var(--unknown)", size: name, bold: true });
  } else if (rock) {
    pen.write(id, at, { fill: faint("var(--text)", 70), size: rock });
  }
}

function drawDrone(pen: Pen, drone: Drone, id: string, clock: number) {
  const colour = colourOf(drone.index);
  if (drone.planning && drone.status === "flying") {
    const turn = (clock / SPIN_SECONDS) * 2 * Math.PI;
    pen.at(drone, turn, () => pen.draw(circle(30), { stroke: "var(--accent)", dash: [3, 5] }));
  }
  if (drone.status === "destroyed") pen.at(drone, 0, () => pen.draw(cross(9), { stroke: "var(--bad)", width: 2.5 }));
  else drawCraft(pen, drone, drone.heading, colour);
  if (drone.status === "arrived") return;
  const size = nameSizes(pen).name;
  const baseline = drone.y + (drone.y < LABEL_ROOM ? LABEL_ROOM : -18);
  pen.write(id, { x: drone.x - 12, y: baseline - size / 3 }, { fill: legible(colour), size, bold: true, align: "end" });
}

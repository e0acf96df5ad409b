import { memo } from "react";
import { Body, Craft, Paths, place } from "./shapes";
import { DESTINATION_RADIUS, distance, type Drone, fleetAt, FRAME_STEPS, HEIGHT, objectsAt } from "./tape";
import { SENSOR_RANGE, WIDTH, within } from "./tape";
import type { Inspection, Tape, Track, Vec } from "./types";
import { useGlide } from "./useGlide";
import { tint } from "./words";

export interface Layers {
  sensors: boolean;
  trails: boolean;
  paths: boolean;
}

interface Props {
  label: string;
  track: Track;
  tape: Tape;
  step: number;
  layers: Layers;
  selected: number;
  inspection?: Inspection;
  onSelect: (drone: number) => void;
}

const TRAIL_FRAMES = 600;
/** A drone that is nearer the top than this has its name below it. */
const LABEL_ROOM = 40;
const GRID = 80;
const PARKING_RADIUS = 56;

const lines = (length: number, line: (at: number) => string) =>
  Array.from({ length: length / GRID - 1 }, (_, n) => line((n + 1) * GRID)).join("");
const grid = lines(WIDTH, (x) => `M${x} 0V${HEIGHT}`) + lines(HEIGHT, (y) => `M0 ${y}H${WIDTH}`);

export function FieldMap({ label, track, tape, step: target, layers, selected, inspection, onSelect }: Props) {
  const step = within(tape, useGlide(target));
  const { destination } = track.start;
  const fleet = fleetAt(tape, step);
  const objects = objectsAt(track, step);
  const own = fleet[selected];
  const flying = fleet.filter((drone) => drone.status === "flying");

  function parked({ index }: Drone): Vec {
    const angle = Math.PI + (index / fleet.length) * 2 * Math.PI;
    return { x: destination.x + Math.cos(angle) * PARKING_RADIUS, y: destination.y + Math.sin(angle) * PARKING_RADIUS };
  }

  return (
    <svg className="lab-map lab-drawing" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      <path className="lab-grid" d={grid} />
      <g className="lab-destination" transform={place(destination)}>
        <circle className="lab-halo" r={PARKING_RADIUS + 20} />
        <circle r={DESTINATION_RADIUS} />
        <path d="M-12 0h24M0-12v24" />
        <text y={PARKING_RADIUS + 20} dy="1.1em">
          Goal
        </text>
      </g>
      {layers.trails && <Trails tape={tape} frame={Math.floor(step / FRAME_STEPS)} selected={selected} />}
      {layers.sensors &&
        flying.map((drone) => (
          <g key={drone.index} className={drone === own ? "lab-sensor own" : "lab-sensor"} style={tint(drone.index)}>
            <circle cx={drone.x} cy={drone.y} r={SENSOR_RANGE} />
            {drone === own && <path d={contactLines(own, [...objects.map(({ at }) => at), ...flying])} />}
          </g>
        ))}
      {own?.status === "flying" && <path className="lab-course" style={tint(selected)} d={course(own, destination)} />}
      {objects.map((thing) => (
        <Body
          key={thing.id}
          thing={thing.class === "UNKNOWN" && own?.scanned ? { ...thing, class: "DEBRIS" } : thing}
        />
      ))}
      {layers.paths && inspection && own?.status === "flying" && <Paths inspection={inspection} />}
      {fleet.map((drone) => (
        <g
          key={drone.index}
          className="lab-flyer"
          style={tint(drone.index)}
          transform={place(drone.status === "arrived" ? parked(drone) : drone)}
          onClick={() => onSelect(drone.index)}
        >
          <circle className={drone === own ? "lab-reach own" : "lab-reach"} r={24} />
          {drone.planning && drone.status === "flying" && <circle className="lab-thinking" r={30} />}
          {drone.status === "destroyed" ? (
            <path className="lab-wreck" d="M-9-9 9 9M9-9-9 9" />
          ) : (
            <Craft heading={drone.heading} />
          )}
          {drone.status !== "arrived" && (
            <text x={-12} y={drone.y < LABEL_ROOM ? LABEL_ROOM : -18}>
              {track.start.drones[drone.index]?.id}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

const contactLines = (from: Vec, others: Vec[]) =>
  others
    .filter((other) => distance(from, other) < SENSOR_RANGE)
    .map(({ x, y }) => `M${from.x} ${from.y}L${x} ${y}`)
    .join("");

/** A curve from the nose to the destination. It is for the eye: no pilot plans it. */
function course(drone: Drone, to: Vec) {
  const reach = distance(drone, to) / 3;
  const [x, y] = [drone.x + Math.cos(drone.heading) * reach, drone.y + Math.sin(drone.heading) * reach];
  return `M${drone.x} ${drone.y}Q${x} ${y} ${to.x} ${to.y}`;
}

const Trails = memo(function Trails({ tape, frame, selected }: { tape: Tape; frame: number; selected: number }) {
  const frames = tape.frames.slice(Math.max(0, frame + 1 - TRAIL_FRAMES), frame + 1);
  return frames[0]?.drones.map((_, drone) => (
    <polyline
      key={drone}
      className={drone === selected ? "lab-trail own" : "lab-trail"}
      style={tint(drone)}
      points={frames.map(({ drones }) => `${drones[drone]?.[0]},${drones[drone]?.[1]}`).join(" ")}
    />
  ));
});

const legend = ["Asteroid", "Debris", "Unknown", "Chosen", "Unsafe"];

export function Legend() {
  return (
    <ul className="plain-list row wrap small muted lab-legend grow" aria-label="Legend">
      {legend.map((name) => (
        <li key={name} className={`lab-key-${name.toLowerCase()}`}>
          {name}
        </li>
      ))}
    </ul>
  );
}

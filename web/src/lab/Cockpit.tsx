import { Radio } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui";
import { type Marker, Scrubber } from "../ui/Scrubber";
import { Charts } from "./Charts";
import type { Layers } from "./field";
import { FieldMap, Legend } from "./FieldMap";
import { Fleet } from "./Fleet";
import { Toggle } from "./PlanForm";
import { PlannerCard } from "./PlannerCard";
import { ReflexCard } from "./ReflexCard";
import { Stage } from "./Stage";
import { answeredBy, decisionsOf, distance, endOf, fleetAt, FRAME_STEPS, seconds } from "./tape";
import type { Recording, Tape, Track } from "./types";
import { useInspection } from "./useInspection";
import { letter } from "./words";

const layerNames: Record<keyof Layers, string> = { paths: "Projected paths", sensors: "Sensors", trails: "Trails" };

/** A flight at one moment: its newest, or the one that has been scrubbed to. */
export function Cockpit({ recording: { flight, tapes } }: { recording: Recording }) {
  const [scrubbed, setScrubbed] = useState<number>();
  const [choice, setChoice] = useState({ side: 0, drone: 0, follows: true });
  const [layers, setLayers] = useState<Layers>({ paths: true, sensors: false, trails: true });
  const last = Math.max(...tapes.map(({ frames }) => frames.length)) - 1;
  const position = Math.min(scrubbed ?? last, last);
  const step = position * FRAME_STEPS;
  const seek = (to: number) => setScrubbed(to >= last ? undefined : Math.max(Math.round(to), 0));

  const side = Math.min(choice.side, tapes.length - 1);
  const [track, tape] = [flight.tracks[side], tapes[side]] as [Track, Tape];
  const fleet = fleetAt(tape, step);
  const drone = Math.min(choice.drone, fleet.length - 1);
  const own = fleet[drone];

  // When the selected drone finishes, the one nearest the goal takes its place.
  const [next] = fleet
    .filter(({ status }) => status === "flying")
    .sort((a, b) => distance(a, track.start.destination) - distance(b, track.start.destination));
  if (choice.follows && own?.status !== "flying" && next) setChoice({ side, drone: next.index, follows: true });
  function select(side: number, drone: number) {
    setChoice({ side, drone, follows: fleetAt(tapes[side] ?? tape, step)[drone]?.status === "flying" });
  }

  const { inspection, error } =
    useInspection(flight.id, side, drone, decisionsOf(tape, drone, step).at(-1)?.index) ?? {};
  const planning = own?.status === "flying" && own.planning;
  const consulted = answeredBy(tape, step).findLast(({ agent }) => agent === track.start.drones[drone]?.id);
  const paired = tapes.length > 1;

  return (
    <div className={paired ? "lab-cockpit paired" : "lab-cockpit"}>
      <div className="card lab-deck">
        <div className="lab-stages">
          {flight.tracks.map((track, n) => {
            const tape = tapes[n] as Tape;
            return (
              <Stage key={n} {...{ track, tape, step }} name={paired ? letter(n) : undefined} current={n === side}>
                <FieldMap
                  {...{ track, tape, step, layers }}
                  label={paired ? `The field of ${letter(n)}` : "The field"}
                  selected={drone}
                  inspection={n === side ? inspection : undefined}
                  onSelect={(drone) => select(n, drone)}
                />
              </Stage>
            );
          })}
        </div>
        <Scrubber
          label="Replay"
          length={last + 1}
          position={position}
          onChange={seek}
          description={`${seconds(step).toFixed(1)} seconds`}
          markers={markers(track, tape, drone)}
          dwell={() => seconds(FRAME_STEPS) * 1000}
        >
          {(flight.status === "flying" || flight.status === "paused") && (
            <Button compact icon={Radio} disabled={scrubbed === undefined} onClick={() => seek(last)}>
              Go live
            </Button>
          )}
        </Scrubber>
        <div className="row wrap lab-layers">
          <Legend />
          {Object.entries(layerNames).map(([layer, name]) => (
            <Toggle
              key={layer}
              label={name}
              on={layers[layer as keyof Layers]}
              onChange={(on) => setLayers({ ...layers, [layer]: on })}
            />
          ))}
        </div>
      </div>
      <div className="stack lab-side">
        <Fleet {...{ track, tape, fleet, drone, side, paired }} onSelect={select} />
        <ReflexCard {...{ track, drone, inspection, error, planning }} />
      </div>
      <PlannerCard {...{ track, planning, step }} last={consulted} />
      <Charts {...{ track, tape, drone, step }} onSeek={(step) => seek(step / FRAME_STEPS)} />
    </div>
  );
}

/** Vetoes come in runs, of which one in so many frames is marked. */
const MARKER_GAP = 10;

/** The fleet's losses, and the selected drone's vetoes. */
function markers({ start }: Track, tape: Tape, drone: number): Marker[] {
  const found = new Map<number, Marker>();
  for (const { vetoed, round } of decisionsOf(tape, drone, Infinity)) {
    const at = Math.ceil(round.flown / FRAME_STEPS);
    const slot = Math.floor(at / MARKER_GAP);
    if (vetoed && !found.has(slot)) found.set(slot, { at, tone: "warn", label: "Vetoed" });
  }
  const vetoes = [...found.values()];
  const losses = fleetAt(tape, Infinity)
    .filter(({ status }) => status === "destroyed")
    .map(({ index }): Marker => ({
      at: endOf(tape, index),
      tone: "bad",
      label: `${start.drones[index]?.id} was lost`,
    }));
  return [...new Map([...vetoes, ...losses].map((marker) => [marker.at, marker])).values()].sort((a, b) => a.at - b.at);
}

import { Check, X } from "lucide-react";
import { Button, Meter } from "../ui";
import { DESTINATION_RADIUS, distance, type Drone, fleetAt } from "./tape";
import type { Tape, Track, Vec } from "./types";
import { colourOf, letter } from "./words";

interface Props {
  track: Track;
  tape: Tape;
  fleet: Drone[];
  drone: number;
  side: number;
  paired: boolean;
  onSelect: (side: number, drone: number) => void;
}

/** Chooses the drone that the cards and the charts are about, and says how it stands. */
export function Fleet({ track: { start }, tape, fleet, drone, side, paired, onSelect }: Props) {
  const own = fleet[drone];
  const left = (from?: Vec) => Math.max(distance(from ?? start.destination, start.destination) - DESTINATION_RADIUS, 0);
  const progress = Math.max(1 - left(own) / (left(fleetAt(tape, 0)[drone]) || 1), 0);
  return (
    <section className="card stack lab-card" aria-label="Fleet">
      <header className="row">
        <h2>{start.drones[drone]?.id}</h2>
        <span className="muted small grow truncate">{own?.status === "flying" ? `${own.speed} m/s` : own?.status}</span>
        {paired &&
          [0, 1].map((n) => (
            <Button
              key={n}
              compact
              variant={n === side ? "primary" : undefined}
              label={`Inspect ${letter(n)}`}
              aria-pressed={n === side}
              onClick={() => onSelect(n, drone)}
            >
              {letter(n)}
            </Button>
          ))}
      </header>
      <div className="lab-gauge small">
        <span className="muted">{Math.round(left(own))} m to go</span>
        <Meter label="Progress" value={progress} />
      </div>
      <p className="muted small">
        Health {own?.health}% · battery {own?.battery}%
      </p>
      <div className="lab-fleet">
        {fleet.map(({ index, status }) => (
          <Button
            key={index}
            compact
            label={`${start.drones[index]?.id}, ${status}`}
            aria-pressed={index === drone}
            onClick={() => onSelect(side, index)}
          >
            {status === "flying" && <i style={{ color: colourOf(index) }} />}
            {status === "arrived" && <Check className="tone-good" />}
            {status !== "flying" && status !== "arrived" && <X className="tone-bad" />}
            {start.drones[index]?.id}
          </Button>
        ))}
      </div>
    </section>
  );
}

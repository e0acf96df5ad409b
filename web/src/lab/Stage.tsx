import type { ReactNode } from "react";
import { count, dollars, Figure, Figures, Notice } from "../ui";
import { fleetAt, seconds, tally, within } from "./tape";
import type { Tape, Track } from "./types";
import { describe, isKeyless } from "./words";

interface Props {
  /** Tells it from the mission beside it. */
  name?: string;
  current: boolean;
  track: Track;
  tape: Tape;
  step: number;
  /** The map. */
  children: ReactNode;
}

/** One mission's map, with who flies it and how it stands. */
export function Stage({ name, current, track, tape, step, children }: Props) {
  const now = tally(tape, step);
  const waiting = fleetAt(tape, step).filter(({ planning, status }) => planning && status === "flying").length;
  const figures = {
    Arrived: now.arrived,
    Flying: now.flying,
    Lost: now.lost,
    Collisions: now.collisions,
    Vetoes: now.vetoes,
    Takeovers: now.takeovers,
    Escalations: now.escalations,
  };
  return (
    <section className="lab-stage" aria-label={name ? `Mission ${name}` : "Mission"}>
      <header className="row">
        {name && <b className={current ? "lab-letter current" : "lab-letter"}>{name}</b>}
        <h2 className="truncate grow" title={describe(track)}>
          {describe(track)} · {count(now.drones, "drone")}
        </h2>
        <span className="number lab-clock" role="timer" aria-label="Mission clock">
          {seconds(within(tape, step)).toFixed(1)} s
        </span>
      </header>
      <div className="lab-field">
        {children}
        <div className="lab-banner small" role="status">
          {now.flying === 0 && (
            <Notice tone={now.arrived === 0 ? "bad" : now.lost ? "warn" : "good"}>
              {now.arrived === 0 ? "Every drone was lost." : `${now.arrived} of ${now.drones} arrived.`}
            </Notice>
          )}
        </div>
        {waiting > 0 && (
          <div className="lab-banner small">
            <Notice tone="accent">Planning for {count(waiting, "drone")}</Notice>
          </div>
        )}
      </div>
      <Figures>
        {Object.entries(figures).map(([name, value]) => (
          <Figure key={name} name={name} value={value.toLocaleString("en")} />
        ))}
      </Figures>
      {!isKeyless(track.setup) && (
        <p className="small muted">
          The model made {now.byModel} of {count(now.decisions, "decision")}, in {count(now.requests, "request")}.
          {now.cost > 0 && ` It has cost ${dollars(now.cost)}.`}
        </p>
      )}
      {now.fault && <Notice tone="warn">Code had to take over, last because of this: {now.fault}</Notice>}
    </section>
  );
}

import { type MouseEvent, type ReactNode, useState } from "react";
import { count, duration, percent, type Tone } from "../ui";
import { answeredBy, decisionsOf, firstUnknown, holds, seconds, STEPS_A_SECOND } from "./tape";
import type { Tape, Track } from "./types";
import { choosers, plain } from "./words";

interface Props {
  track: Track;
  tape: Tape;
  drone: number;
  step: number;
  onSeek: (step: number) => void;
}

/** A mark at a second, at a height from 0 to 1. */
interface Dot {
  at: number;
  height: number;
  tone: Tone;
  words: string;
}

const TICKS = 6;
/** The axis has room for a straight flight, and grows from there by whole seconds a tick. */
const LEAST_SPAN = 30;
/** Latency is drawn from 10 ms to 30 s, on a scale of logarithms. */
const latencyHeight = (s: number) => Math.min(Math.max(Math.log(s / 0.01) / Math.log(3000), 0), 1);

/** The selected drone's confidence, latency and planner replies, on one time axis. */
export function Charts({ track, tape, drone, step, onSeek }: Props) {
  const [pointer, setPointer] = useState<number>();
  const end = tape.frames.at(-1)?.step ?? 0;
  const span = Math.max(Math.ceil(seconds(end) / TICKS) * TICKS, LEAST_SPAN);
  const id = track.start.drones[drone]?.id;
  const decisions = decisionsOf(tape, drone, end);
  const replies = answeredBy(tape, end).filter(({ agent }) => agent === id);
  const unknown = firstUnknown(track, tape, drone);
  const x = (at: number) => (at / span) * 100;

  const confidence = decisions.map((pick): Dot | undefined => {
    if (pick.took_over) return undefined;
    const advised = replies.some((reply) => holds(reply, pick.round.asked));
    const who = choosers[pick.by]?.words.toLowerCase();
    return {
      at: seconds(pick.round.flown),
      height: pick.confidence,
      tone: pick.vetoed ? "warn" : advised ? "accent" : "neutral",
      words: `${plain(pick.option)}, ${percent(pick.confidence)}, ${who}${advised ? ", advised" : ""}`,
    };
  });
  const waits = decisions.map(({ round }) => seconds(round.flown - round.asked));
  const thinks = replies.map(({ asked_s, answered_s }) => answered_s - asked_s);
  const latency = (at: number, took: number, who: string, tone: Tone, fault?: string): Dot => ({
    ...{ at, height: latencyHeight(took), tone: fault ? "bad" : tone },
    words: `${who} ${fault ? "failed after" : "took"} ${duration(took * 1000)}`,
  });
  const latencies = [
    ...decisions.map(({ round, took_over }, n) =>
      latency(seconds(round.flown), waits[n] ?? 0, "Reflex", "neutral", took_over ? round.fault : undefined),
    ),
    ...replies.map((reply, n) => latency(reply.answered_s, thinks[n] ?? 0, "Planner", "accent", reply.fault)),
  ];
  const answers = replies.map(({ answered_s, advice, fault }): Dot => ({
    ...{ at: answered_s, height: 0.5, tone: advice ? "accent" : "bad" },
    words: advice ? `Revision ${advice.revision}: ${plain(advice.mode)}, ${advice.side}` : `Failed: ${fault}`,
  }));
  const failed = replies.filter(({ fault }) => fault).length;
  const [wait, think] = [
    median(waits.filter((_, n) => !decisions[n]?.took_over)),
    median(thinks.filter((_, n) => replies[n]?.advice)),
  ];

  function pointed({ clientX, currentTarget }: MouseEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return ((clientX - left) / width) * span;
  }

  function chart(name: string, note: ReactNode, scale: string[], dots: Dot[], under?: ReactNode) {
    const away = ({ at }: Dot) => Math.abs(at - (pointer ?? Infinity));
    const [near] = dots.filter((dot) => away(dot) < span / 40).sort((a, b) => away(a) - away(b));
    return (
      <figure className={scale.length ? "lab-chart" : "lab-chart low"}>
        <figcaption className="row wrap small">
          <strong className="grow">{name}</strong>
          <span className="muted row wrap lab-legend">{note}</span>
        </figcaption>
        <div className="lab-scale muted" aria-hidden>
          {scale.map((label) => (
            <span key={label}>{label}</span>
          ))}
        </div>
        <div
          className="lab-plot"
          onPointerMove={(event) => setPointer(pointed(event))}
          onPointerLeave={() => setPointer(undefined)}
          onClick={(event) => onSeek(pointed(event) * STEPS_A_SECOND)}
        >
          <svg viewBox="0 0 100 1" preserveAspectRatio="none" role="img" aria-label={`${name} of ${id} over time`}>
            {under}
            {[...Map.groupBy(dots, (dot) => dot.tone)].map(([tone, dots]) => (
              <path
                key={tone}
                className={`lab-dots tone-${tone}`}
                d={dots.map(({ at, height }) => `M${x(at)} ${1 - height}h.001`).join("")}
              />
            ))}
            <path className="lab-now" d={`M${x(seconds(Math.min(step, end)))} 0V1`} />
            {pointer !== undefined && <path className="lab-rule" d={`M${x(pointer)} 0V1`} />}
          </svg>
          {near && (
            <span className="lab-tip small" style={{ left: `${x(near.at)}%`, translate: `${-x(near.at)}%` }}>
              {near.at.toFixed(1)} s · {near.words}
            </span>
          )}
        </div>
      </figure>
    );
  }

  const line = confidence.map((dot, n) =>
    dot ? `${confidence[n - 1] ? "L" : "M"}${x(dot.at)} ${1 - dot.height}` : "",
  );
  return (
    <section className="card lab-card lab-charts" aria-label="Charts">
      {chart(
        "Confidence",
        <>
          <span className="lab-key tone-accent">Advised</span>
          <span className="lab-key tone-warn">Vetoed</span>
          {unknown !== undefined && <span className="lab-key-unknown">First unknown</span>}
          {track.setup.planner !== "off" && <span>┄ Gate</span>}
        </>,
        ["100%", "0"],
        confidence.filter((dot) => !!dot),
        <>
          {track.setup.planner !== "off" && <path className="lab-rule" d={`M0 ${1 - track.setup.gate}H100`} />}
          {unknown !== undefined && <path className="lab-rule unknown" d={`M${x(seconds(unknown))} 0V1`} />}
          <path className="lab-line" d={line.join("")} />
        </>,
      )}
      {chart(
        "Latency",
        <>
          <span className="lab-key tone-neutral">Reflex {wait !== undefined && duration(wait * 1000)}</span>
          <span className="lab-key tone-accent">
            Planner {think !== undefined && duration(think * 1000)}
            {think && wait ? `, ${Math.round(think / wait)}× the reflex` : ""}
          </span>
          <span className="lab-key tone-bad">Failed</span>
        </>,
        ["30 s", "10 ms"],
        latencies,
      )}
      {chart(
        "Planner replies",
        `${count(replies.length - failed, "plan")}, ${failed} failed`,
        [],
        answers,
        <path
          className="lab-spans"
          d={replies.map(({ advice: a }) => (a ? `M${x(a.from_s)} .5H${x(Math.min(a.until_s, span))}` : "")).join("")}
        />,
      )}
      <div className="lab-axis muted" aria-hidden>
        {Array.from({ length: TICKS + 1 }, (_, n) => (
          <span key={n}>{(n * span) / TICKS} s</span>
        ))}
      </div>
    </section>
  );
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

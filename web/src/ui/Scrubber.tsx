import "./scrubber.css";
import { Pause, Play, StepBack, StepForward } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "./Button";
import type { Tone } from "./status";

/** A position worth finding again. */
export interface Marker {
  at: number;
  tone: Tone;
  label: string;
}

interface Props {
  label: string;
  /** Positions run from 0 to length - 1. */
  length: number;
  position: number;
  onChange: (position: number) => void;
  /** Says what is at the current position, for those who cannot see it. */
  description?: string;
  markers?: Marker[];
  /** How many milliseconds playing rests on a position at normal speed. */
  dwell: (position: number) => number;
  /** Stands after the controls. */
  children?: ReactNode;
}

const SPEEDS = [0.5, 1, 2, 4];

/**
 * Moves through a sequence, by hand or by playing it. On the track, the arrows step, Home and End go to the ends,
 * Page Up and Page Down go from marker to marker, and Space plays or pauses.
 */
export function Scrubber({ label, length, position, onChange, description, markers = [], dwell, children }: Props) {
  const last = Math.max(length - 1, 0);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  if (playing && position >= last) setPlaying(false);

  const advance = useEffectEvent(() => onChange(position + 1));
  const rest = dwell(position) / speed;
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(advance, rest);
    return () => clearTimeout(timer);
  }, [playing, position, rest]);

  function seek(to: number) {
    setPlaying(false);
    onChange(Math.min(Math.max(to, 0), last));
  }

  function toggle() {
    if (!playing && position >= last) onChange(0);
    setPlaying(!playing);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === " ") toggle();
    else if (event.key === "PageDown") seek(markers.find(({ at }) => at > position)?.at ?? last);
    else if (event.key === "PageUp") seek(markers.findLast(({ at }) => at < position)?.at ?? 0);
    else return;
    event.preventDefault();
  }

  const share = (at: number) => `${last && (at / last) * 100}%`;
  return (
    <div className="scrubber row wrap" role="group" aria-label={`${label} controls`}>
      <div className="row scrubber-buttons">
        <Button variant="quiet" icon={StepBack} label="Step back" onClick={() => seek(position - 1)} />
        <Button icon={playing ? Pause : Play} label={playing ? "Pause" : "Play"} disabled={!last} onClick={toggle} />
        <Button variant="quiet" icon={StepForward} label="Step forward" onClick={() => seek(position + 1)} />
      </div>
      <div className="scrubber-track">
        <div className="scrubber-rail">
          <span className="scrubber-past" style={{ width: share(position) }} />
          {markers.map(({ at, tone, label }) => (
            <span
              key={at}
              className={`scrubber-marker tone-${tone}`}
              style={{ left: share(at) }}
              title={label}
              onClick={() => seek(at)}
            />
          ))}
        </div>
        <input
          type="range"
          aria-label={label}
          aria-valuetext={description}
          max={last}
          value={position}
          onChange={(event) => seek(event.target.valueAsNumber)}
          onKeyDown={onKeyDown}
        />
      </div>
      <span className="number muted small scrubber-place">
        {Math.min(position + 1, length)} / {length}
      </span>
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.target.value))}>
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            {times}×
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}

import { memo, useEffect, useRef } from "react";
import type { RunEvent } from "./events";
import { tell } from "./telling";
import { Vote } from "./Vote";

interface Props {
  events: RunEvent[];
  position: number;
  onSelect: (position: number) => void;
}

/** All that happened in a run, kept scrolled to the moment on show. */
export function Timeline({ events, position, onSelect }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const start = Date.parse(events[0]?.at ?? "");

  useEffect(() => {
    // Not scrollIntoView, which on a phone would also scroll the picture out of sight.
    const box = list.current;
    const row = box?.children[position];
    if (!box || !(row instanceof HTMLElement)) return;
    const lowest = row.offsetTop + row.offsetHeight - box.clientHeight + 8;
    box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), row.offsetTop - 8);
  }, [position, events.length]);

  return (
    <ol ref={list} className="plain-list timeline" aria-label="Timeline">
      {events.map((event, index) => (
        <Moment key={index} {...{ event, index, start, onSelect }} current={index === position} />
      ))}
    </ol>
  );
}

interface MomentProps {
  event: RunEvent;
  index: number;
  start: number;
  current: boolean;
  onSelect: (position: number) => void;
}

const Moment = memo(function Moment({ event, index, start, current, onSelect }: MomentProps) {
  const { Icon, tone, title, details = [] } = tell(event);
  return (
    <li className={`moment tone-${tone}`} aria-current={current ? "step" : undefined}>
      <button type="button" onClick={() => onSelect(index)}>
        <span className="moment-icon">
          <Icon />
        </span>
        <span className="grow">
          <span className={event.action || event.risk || event.value || event.result ? "moment-title" : undefined}>
            {title}
          </span>
          {details.filter(Boolean).map((detail, i) => (
            <span key={i} className="muted small moment-detail">
              {detail}
            </span>
          ))}
        </span>
        <span className="muted small number">{((Date.parse(event.at) - start) / 1000).toFixed(1)} s</span>
      </button>
      {event.decision && <Vote decision={event.decision} />}
    </li>
  );
});

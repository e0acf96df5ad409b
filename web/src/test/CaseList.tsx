import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import type { Row } from "./rows";
import { ChangeBadge, Verdict } from "./Verdict";

const ROW_HEIGHT = 52;
const PAGE_ROWS = 10;

interface Props {
  rows: Row[];
  selected?: string;
  onSelect: (name: string) => void;
  /** Follows a choice by pointer, which unlike an arrow key is not on its way elsewhere. */
  onOpen: () => void;
}

/** The cases, of which only those in view are drawn. */
export function CaseList({ rows, selected, onSelect, onOpen }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const at = rows.findIndex(({ name }) => name === selected);
  useEffect(() => list.scrollToIndex(Math.max(at, 0)), [list, at, rows.length]);

  function move(event: KeyboardEvent) {
    const targets: Record<string, number> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + PAGE_ROWS,
      PageUp: at - PAGE_ROWS,
      Home: 0,
      End: rows.length,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const row = rows[Math.min(Math.max(target, 0), rows.length - 1)];
    if (row) onSelect(row.name);
  }

  const items = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="test-list"
      role="listbox"
      aria-label="Cases"
      aria-activedescendant={items.some(({ index }) => index === at) ? `${id}-${at}` : undefined}
      tabIndex={0}
      onKeyDown={move}
    >
      <div style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index]!;
          return (
            <div
              key={row.name}
              id={`${id}-${index}`}
              className="test-row row"
              style={{ height: ROW_HEIGHT, translate: `0 ${start}px` }}
              role="option"
              aria-selected={index === at}
              aria-posinset={index + 1}
              aria-setsize={rows.length}
              onClick={() => {
                onSelect(row.name);
                onOpen();
              }}
            >
              <Verdict result={row.outcome?.result} />
              <div className="grow">
                <div className="truncate">{row.name}</div>
                <div className="truncate muted small">{gist(row)}</div>
              </div>
              <ChangeBadge change={row.outcome?.result.change} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** Why a case failed or, if it did not, the way that it should take. */
function gist({ saved, outcome }: Row): string {
  const failure = outcome?.result.error ?? outcome?.result.failures?.[0];
  if (failure) return saved?.turns.length === 1 ? failure.replace(/^turn 1: /, "") : failure;
  const stops = saved?.turns.map(({ state, moved }) => state?.join(" + ") ?? (moved === false ? "stays" : "any"));
  return stops?.join(" → ") ?? "No longer among the cases";
}

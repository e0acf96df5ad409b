import { ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Action } from "./fields";
import { patched } from "./tree";

interface Props<T> {
  /** What one item is called, such as "entry action". */
  noun: string;
  value: T[] | undefined;
  blank: T;
  /** Gets the name of the field too, if the change is a keystroke. */
  onChange: (items: T[], field?: string) => void;
  children: (item: T, set: (patch: Partial<T>) => void, index: number) => ReactNode;
}

/** Edits a list whose order matters, each item in a card of its own. */
export function Items<T extends object>({ noun, value = [], blank, onChange, children }: Props<T>) {
  return (
    <>
      {value.map((item, i) => (
        <div key={i} role="group" aria-label={`${noun} ${i + 1}`} className="define-card stack">
          {children(
            item,
            (patch) => onChange(value.with(i, patched(item, patch)), `${noun} ${i} ${Object.keys(patch)}`),
            i,
          )}
          <div className="define-tally row">
            {i > 0 && (
              <Action
                compact
                variant="quiet"
                icon={ArrowUp}
                label={`Move ${noun} ${i + 1} up`}
                onClick={() => onChange(raised(value, i))}
              />
            )}
            <Action
              compact
              variant="quiet"
              icon={X}
              label={`Remove ${noun} ${i + 1}`}
              onClick={() => onChange(value.toSpliced(i, 1))}
            />
          </div>
        </div>
      ))}
      <Action compact variant="quiet" icon={Plus} className="define-add" onClick={() => onChange([...value, blank])}>
        Add {noun}
      </Action>
    </>
  );
}

/** Swaps an item with the one before it. */
export const raised = <T,>(items: T[], i: number) => items.toSpliced(i - 1, 2, ...items.slice(i - 1, i + 1).reverse());

import { ArrowRight, X } from "lucide-react";
import { memo, useState } from "react";
import type { Transition } from "../api/types";
import { Badge, Button } from "../ui";
import { useEditing } from "./editing";
import { connect, disconnect } from "./edits";
import { Action, StateOptions } from "./fields";

/** Lists where a state, or every state, may lead, and adds to that without a pointer. */
export const Destinations = memo(function Destinations({ from, to = [] }: { from: string; to?: Transition[] }) {
  const { ids, readOnly, edit, select } = useEditing();
  const [picked, setPicked] = useState("");
  const listed = new Set(to.map(({ target }) => target));
  const others = ids.filter((id) => !listed.has(id));
  const choice = others.includes(picked) ? picked : "";
  return (
    <>
      {to.length > 0 && (
        <ul className="plain-list define-destinations">
          {to.map(({ target, when, examples }) => (
            <li key={target} className="row">
              <button
                type="button"
                className="define-item grow"
                aria-label={`Transition to ${target}`}
                onClick={() => select({ from, to: target })}
              >
                <ArrowRight />
                <span className="grow truncate">{target}</span>
                {(when || examples) && <Badge>own criteria</Badge>}
              </button>
              <Action
                compact
                variant="quiet"
                icon={X}
                label={`Disconnect ${target}`}
                onClick={() => edit((flow) => disconnect(flow, { from, to: target }))}
              />
            </li>
          ))}
        </ul>
      )}
      {!readOnly && (
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            edit((flow) => connect(flow, from, choice));
          }}
        >
          <select required aria-label="Connect to" value={choice} onChange={(event) => setPicked(event.target.value)}>
            <option value="">Choose a state…</option>
            <StateOptions ids={others} />
          </select>
          <Button type="submit">Connect</Button>
        </form>
      )}
    </>
  );
});

import { Plus } from "lucide-react";
import type { Definition, State } from "../api/types";
import { allStates, ANY, initialOf, parentsOf } from "../graph/ways";
import { useEditing } from "./editing";
import { reparent, setInitial } from "./edits";
import { Action, Check, Choice, Group, StateSelect } from "./fields";
import { familyOf, patchState } from "./tree";

/** The states that can have others inside them. */
export const holders = (flow: Definition) =>
  allStates(flow)
    .filter((s) => !s.final && !s.history)
    .map(({ id }) => id);

/** Edits where a state stands among the others. */
export function Structure({ flow, state, onAdd }: { flow: Definition; state: State; onAdd: () => void }) {
  const { edit } = useEditing();
  const { id, states, parallel, history, final } = state;
  const parent = parentsOf(flow).get(id) ?? ANY;
  const family = familyOf(flow, id);
  const start = (initial: string) => edit((flow) => setInitial(flow, id, initial));
  return (
    <Group title="Structure">
      <StateSelect
        label="Inside"
        placeholder="No other state"
        among={holders(flow).filter((other) => !family.includes(other))}
        value={parent}
        onChange={(next) => edit((flow) => reparent(flow, id, next))}
      />
      {states && (
        <Check
          label="Its states are active at once, in parallel"
          value={parallel}
          onChange={(parallel) => edit((flow) => patchState(setInitial(flow, id, ""), id, { parallel }))}
        />
      )}
      {states && !parallel && (
        <StateSelect label="Enter first" among={family.slice(1)} value={initialOf(state)} onChange={start} />
      )}
      {(history || (parent !== ANY && !states && !final)) && (
        <Choice
          label="History"
          hint={`A history is a way back to where ${parent || "its parent"} was left.`}
          placeholder="None: an ordinary state"
          options={["shallow", "deep"]}
          value={history}
          onChange={(kind) =>
            edit((flow) =>
              patchState(kind ? flow : setInitial(flow, id, ""), id, { history: kind as State["history"] }),
            )
          }
        />
      )}
      {history && (
        <StateSelect
          label="Before any visit, enter"
          placeholder="Its parent’s first state"
          among={familyOf(flow, parent).filter((other) => other !== parent && other !== id)}
          value={state.initial}
          onChange={start}
        />
      )}
      {state.initial_also && <p className="muted small">It also enters {state.initial_also.join(", ")}.</p>}
      {!final && !history && (
        <Action compact variant="quiet" icon={Plus} className="define-add" onClick={onAdd}>
          Add a state inside
        </Action>
      )}
    </Group>
  );
}

import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Definition, State } from "../api/types";
import { initialOf } from "../graph/ways";
import { count, Dialog, Field } from "../ui";
import { Destinations } from "./Destinations";
import { useEditing } from "./editing";
import { idProblem, patchState, renameState, setFinal } from "./edits";
import { Action, Check, Examples, Group, Text } from "./fields";
import { Staying } from "./Staying";

export function StateInspector({ flow, state, onRemove }: { flow: Definition; state: State; onRemove: () => void }) {
  const { edit } = useEditing();
  const [renaming, setRenaming] = useState(false);
  const { id } = state;
  const start = id === initialOf(flow);
  const bind = <K extends keyof State>(key: K) => ({
    value: state[key],
    onChange: (value: State[K]) => edit((flow) => patchState(flow, id, { [key]: value }), `${id} ${key}`),
  });

  return (
    <>
      <header className="row">
        <h2 className="grow">{id}</h2>
        <Action variant="quiet" icon={Pencil} label="Rename state" onClick={() => setRenaming(true)} />
        <Action variant="quiet" icon={Trash2} label="Delete state" onClick={onRemove} />
      </header>
      <Group>
        <Text label="When" placeholder="Describe the messages that lead here" {...bind("when")} />
        <Examples label="Examples" {...bind("examples")} />
        <Text label="Reply" placeholder={start ? "The greeting" : "Said on arrival"} {...bind("reply")} />
        <Text label="Label" line placeholder={id} {...bind("label")} />
        <Check
          label="Conversations start here"
          locked={start}
          value={start}
          onChange={() => edit((flow) => ({ ...flow, initial: id }))}
        />
        <Check
          label={`Ends the conversation${state.to || state.stay?.handoff ? ", removing its ways out" : ""}`}
          value={state.final}
          onChange={(final) => edit((flow) => setFinal(flow, id, final))}
        />
      </Group>
      {!state.final && (
        <>
          <Group title="Destinations">
            <Destinations from={id} to={state.to} />
            {flow.to && <p className="muted small">It also has {count(flow.to.length, "flow-wide destination")}.</p>}
          </Group>
          <Staying id={id} stay={state.stay} inherited={flow.stay} />
        </>
      )}
      {renaming && <Rename id={id} onClose={() => setRenaming(false)} />}
    </>
  );
}

function Rename({ id, onClose }: { id: string; onClose: () => void }) {
  const { ids, edit, select } = useEditing();
  const [name, setName] = useState(id);
  function rename() {
    const next = name.trim();
    if (next === id) return;
    const problem = idProblem(ids, next);
    if (problem) throw new Error(problem);
    edit((flow) => renameState(flow, id, next));
    select(next);
  }
  return (
    <Dialog title={`Rename ${id}`} action="Rename" onSubmit={rename} onClose={onClose}>
      <Field label="State name" hint="The ways that lead here follow at once, and the cases when you save.">
        <input value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
    </Dialog>
  );
}

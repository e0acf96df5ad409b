import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Definition, State } from "../api/types";
import { ANY, initialOf, LISTS, parentsOf } from "../graph/ways";
import { count, Dialog, Field } from "../ui";
import { Actions } from "./Actions";
import { Destinations } from "./Destinations";
import { useEditing } from "./editing";
import { idProblem, renameState, setFinal, setInitial } from "./edits";
import { Action, Check, Examples, Group, Text } from "./fields";
import { Staying } from "./Staying";
import { Structure } from "./Structure";
import { Automatic } from "./Transitions";
import { patchState } from "./tree";
import { Values } from "./Values";

interface Props {
  flow: Definition;
  state: State;
  onRemove: () => void;
  onAddInside: () => void;
}

export function StateInspector({ flow, state, onRemove, onAddInside }: Props) {
  const { edit } = useEditing();
  const [renaming, setRenaming] = useState(false);
  const { id } = state;
  const start = id === initialOf(flow);
  const bind = <K extends keyof State>(key: K) => ({
    value: state[key],
    onChange: (value: State[K]) => edit((flow) => patchState(flow, id, { [key]: value }), `${id} ${key}`),
  });
  const bindList = <K extends "collect" | "entry" | "exit">(key: K) => ({
    value: state[key],
    onChange: (value: State[K], field?: string) =>
      edit((flow) => patchState(flow, id, { [key]: value }), field && `${id} ${field}`),
  });
  const parent = parentsOf(flow).get(id);
  const leads = LISTS.some((list) => state[list]) || !!state.stay?.handoff;
  // What a final or history state cannot have is still shown while it has it, so that it can be removed.
  const ordinary = !state.final && !state.history;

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
          onChange={() => edit((flow) => setInitial(flow, ANY, id))}
        />
        {(state.final || (!state.states && !state.history)) && (
          <Check
            label={`${parent ? `Finishes ${parent}` : "Ends the conversation"}${leads ? ", removing its ways out" : ""}`}
            value={state.final}
            onChange={(final) => edit((flow) => setFinal(flow, id, final))}
          />
        )}
      </Group>
      {(ordinary || leads || (state.history && state.stay)) && (
        <>
          <Group title="Destinations">
            <Destinations from={id} to={state.to} />
            {flow.to && <p className="muted small">It also has {count(flow.to.length, "flow-wide destination")}.</p>}
          </Group>
          <Staying id={id} stay={state.stay} inherited={flow.stay} />
          <Automatic from={id} source={state} />
        </>
      )}
      {(ordinary || state.collect) && <Values {...bindList("collect")} />}
      {(!state.history || state.entry || state.exit) && (
        <Group title="Actions">
          <Actions noun="entry action" {...bindList("entry")} />
          <Actions noun="exit action" {...bindList("exit")} />
        </Group>
      )}
      <Structure flow={flow} state={state} onAdd={onAddInside} />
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

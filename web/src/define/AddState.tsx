import { useState } from "react";
import type { Definition } from "../api/types";
import { ANY } from "../graph/ways";
import { Dialog, Field } from "../ui";
import { useEditing } from "./editing";
import { addState, connect, idProblem } from "./edits";
import { StateOptions } from "./fields";

/** The choice of no source. No id holds a line break. */
const NOWHERE = "\n";

export function AddState({ flow, from, onClose }: { flow: Definition; from: string; onClose: () => void }) {
  const { ids, edit, select } = useEditing();
  const sources = flow.states.filter(({ final }) => !final).map(({ id }) => id);
  const [name, setName] = useState("");
  const [source, setSource] = useState(sources.includes(from) ? from : NOWHERE);

  function add() {
    const id = name.trim();
    const problem = idProblem(ids, id);
    if (problem) throw new Error(problem);
    edit((flow) => addState(source === NOWHERE ? flow : connect(flow, source, id), { id }));
    select(id);
  }

  return (
    <Dialog title="Add a state" action="Add" onSubmit={add} onClose={onClose}>
      <Field label="State name" hint="Short, such as refund or opening_hours.">
        <input value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label="Reached from">
        <select value={source} onChange={(event) => setSource(event.target.value)}>
          <option value={ANY}>Any state</option>
          <StateOptions ids={sources} />
          <option value={NOWHERE}>Nowhere yet</option>
        </select>
      </Field>
    </Dialog>
  );
}

import { useState } from "react";
import type { Definition } from "../api/types";
import { ANY } from "../graph/ways";
import { Dialog, Field } from "../ui";
import { useEditing } from "./editing";
import { addState, connect, idProblem } from "./edits";
import { StateOptions, StateSelect } from "./fields";
import { holders } from "./Structure";

/** The choice of no source. No id holds a line break. */
const NOWHERE = "\n";

interface Props {
  flow: Definition;
  /** The state to offer as its source, if any, and the one to offer as its parent. */
  from?: string;
  inside: string;
  onClose: () => void;
}

export function AddState({ flow, from = NOWHERE, inside, onClose }: Props) {
  const { ids, edit, select } = useEditing();
  const sources = holders(flow);
  const [parent, setParent] = useState(inside);
  const [name, setName] = useState("");
  const [source, setSource] = useState(sources.includes(from) ? from : NOWHERE);

  function add() {
    const id = name.trim();
    const problem = idProblem(ids, id);
    if (problem) throw new Error(problem);
    edit((flow) => addState(source === NOWHERE ? flow : connect(flow, source, id), parent, { id }));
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
      <StateSelect label="Inside" placeholder="No other state" among={sources} value={parent} onChange={setParent} />
    </Dialog>
  );
}

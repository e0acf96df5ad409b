import "./dialogs.css";
import { useState } from "react";
import { path, post } from "../api/client";
import { queries, useFlow } from "../api/queries";
import type { FlowFile, StoredTurn } from "../api/types";
import { stateOf } from "../graph/ways";
import { Dialog, Field, Notice, Problem, toast } from "../ui";
import { ownWay, saveCriteria, STAY, waysFrom } from "./criteria";
import { stateNames } from "./outcome";
import { StatePicker } from "./StatePicker";

interface Props {
  flow: string;
  turn: StoredTurn;
  onSaved?: () => void;
  onClose: () => void;
}

/** Adds a turn's message to the examples of a state, or of staying. */
export function AddExample({ flow, turn, onSaved, onClose }: Props) {
  const { data: file, error } = useFlow(flow);
  const [text, setText] = useState(turn.message);
  const [named, setNamed] = useState<string>();
  const definition = file?.definition;
  const state = named ?? (definition && stateOf(definition, turn.choice) ? turn.choice : STAY);
  const offered = state === STAY || (definition && waysFrom(definition, turn.from).some((way) => way.target === state));

  async function add() {
    const example = text.trim();
    // A way with criteria of its own ignores its target's examples.
    const way = definition && ownWay(definition, turn.from, state);
    if (file && way) {
      await saveCriteria(file, turn.from, state, { examples: [...new Set(way.examples).add(example)] });
    } else {
      const saved = await post<FlowFile>(path`/flows/${flow}/examples`, { state, text: example });
      queries.setQueryData(["flow", flow], saved);
    }
    toast(`Added an example of ${state || "staying"}`);
    onSaved?.();
  }

  return (
    <Dialog
      title="Add as an example"
      action="Add the example"
      disabled={!definition || !text.trim()}
      onSubmit={add}
      onClose={onClose}
    >
      <Problem error={error ?? file?.error} />
      {definition && (
        <div className="field">
          <p className="muted">Where should a message like this lead?</p>
          <StatePicker
            label="Example of"
            none="Nowhere: it should stay"
            {...{ definition, turn }}
            value={state}
            onChange={setNamed}
          />
        </div>
      )}
      <Field label="Example" hint="It is written into the flow's file, so take out anything personal.">
        <textarea rows={3} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      {definition && !offered && (
        <Notice tone="warn">
          {state} is not a destination of {stateNames(turn.from)}, so this turn cannot go there until they are
          connected.
        </Notice>
      )}
    </Dialog>
  );
}

import "./dialogs.css";
import { useState } from "react";
import { path, post } from "../api/client";
import { queries, useFlow } from "../api/queries";
import type { CasesFile, StoredTurn, Values } from "../api/types";
import { count, Dialog, Field, Notice, Problem, toast } from "../ui";
import { cause, headline, stateNames } from "./outcome";
import { caseOf, sinceLastJump } from "./script";
import { StatePicker } from "./StatePicker";

interface Props {
  flow: string;
  turns: StoredTurn[];
  /** What the conversation was started with. */
  data?: Values;
  onSaved?: () => void;
  onClose: () => void;
}

/** Saves turns as a case. Each expects what happened, until the person says otherwise. */
export function SaveCase({ flow, turns, data, onSaved, onClose }: Props) {
  const { data: file, error } = useFlow(flow);
  const [name, setName] = useState("");
  const [corrected, setCorrected] = useState<Record<number, string[]>>({});
  const definition = file?.definition;

  const all = sinceLastJump(turns).map((turn) => ({ turn, state: corrected[turn.number] ?? turn.state }));
  const end = all.findIndex(({ state }) => definition?.states.some(({ id, final }) => final && state.includes(id)));
  const steps = end < 0 ? all : all.slice(0, end + 1);

  async function save() {
    if (!definition) return;
    const saved = { name: name.trim() || undefined, ...caseOf(definition, steps, turns, data) };
    const cases = await post<CasesFile>(path`/flows/${flow}/cases`, { case: saved });
    queries.setQueryData(["cases", flow], cases);
    toast(`Saved the case in ${cases.file}`);
    onSaved?.();
  }

  return (
    <Dialog wide title="Save as a case" action="Save the case" disabled={!definition} onSubmit={save} onClose={onClose}>
      <Problem error={error ?? file?.error} />
      <Field label="Name">
        <input value={name} placeholder={steps[0]?.turn.message} onChange={(event) => setName(event.target.value)} />
      </Field>
      <p className="muted">Say which state each message should have reached. The case fails until the flow agrees.</p>
      <ol className="plain-list">
        {definition &&
          steps.map(({ turn, state }) => (
            <li key={turn.number} className="try-step">
              <div>
                <p className="try-quote">{cause(turn)}</p>
                <p className="muted small">{headline(turn)}</p>
              </div>
              <StatePicker
                label={`Expected state after turn ${turn.number}`}
                none="Any state"
                {...{ definition, turn }}
                value={stateNames(state)}
                onChange={(id) =>
                  setCorrected({
                    ...corrected,
                    [turn.number]: id === stateNames(turn.state) ? turn.state : id ? [id] : [],
                  })
                }
              />
            </li>
          ))}
      </ol>
      {steps.length < all.length && (
        <Notice>
          That state is final, so the case leaves out {count(all.length - steps.length, "later message")}.
        </Notice>
      )}
    </Dialog>
  );
}

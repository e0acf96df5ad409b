import { Plus } from "lucide-react";
import { useEffect, useId, useRef, useState } from "react";
import type { Case, Definition, Step } from "../api/types";
import { hasApplication } from "../try/criteria";
import { Button, Dialog, Field } from "../ui";
import { addCase, replaceCase } from "./saveCases";
import { type Setting, SettingEditor } from "./SettingEditor";
import { StateSelect, StepEditor } from "./StepEditor";

const BLANK: Step = { say: "" };

export interface Editing {
  /** The case to start from; by default, an empty one. */
  from?: Case;
  /** Saves it as a new case, and leaves the first alone. */
  copy?: boolean;
  /** The turn whose expectation gets the focus. */
  turn?: number;
}

interface Props {
  flow: string;
  definition: Definition;
  editing: Editing;
  onSaved: (name: string) => void;
  onClose: () => void;
}

export function CaseEditor({ flow, definition, editing: { from, copy, turn }, onSaved, onClose }: Props) {
  const [name, setName] = useState(firstName(from, copy));
  const [tags, setTags] = useState(from?.tags?.join(", ") ?? "");
  const [start, setStart] = useState(from?.start ?? "");
  const [setting, setSetting] = useState<Setting>({ data: from?.data, now: from?.now, stubs: from?.stubs });
  const [steps, setSteps] = useState(() => (from?.turns ?? [BLANK]).map((step, key) => ({ step, key })));
  const nextKey = useRef(steps.length);
  const id = useId();
  const replacing = from && !copy;

  // The dialog has put the focus in its first field by now.
  useEffect(
    () => document.getElementById(`${id}-${turn}`)?.querySelector<HTMLElement>(".test-step-route select")?.focus(),
    [id, turn],
  );

  async function save() {
    const draft: Case = {
      ...from,
      ...setting,
      name: name.trim() || undefined,
      tags: filled(tags.split(",").map((tag) => tag.trim())),
      start: start || undefined,
      turns: steps.map(({ step }) => tidy(step)),
    };
    if (!draft.turns.some(checksAnything))
      throw new Error("This case could never fail. Give a turn an expected state, or another check.");
    const saved = await (replacing ? replaceCase(flow, from, draft) : addCase(flow, draft));
    if (saved?.name) onSaved(saved.name);
  }

  return (
    <Dialog wide title={replacing ? "Edit case" : "Add a case"} action="Save case" onSubmit={save} onClose={onClose}>
      <div className="test-fields">
        <Field label="Name">
          <input placeholder="The first message" value={name} onChange={(event) => setName(event.target.value)} />
        </Field>
        <Field label="Tags">
          <input placeholder="Separated by commas" value={tags} onChange={(event) => setTags(event.target.value)} />
        </Field>
        <Field label="Start in">
          <StateSelect definition={definition} none="The initial state" value={start} onPick={setStart} />
        </Field>
      </div>
      {(hasApplication(definition) || from?.data || from?.now || from?.stubs) && (
        <SettingEditor setting={setting} onChange={setSetting} />
      )}
      {steps.map(({ step, key }, i) => (
        <StepEditor
          key={key}
          id={`${id}-${i}`}
          number={i + 1}
          {...{ definition, step }}
          onChange={(changed) => setSteps(steps.with(i, { step: changed, key }))}
          onRaise={i > 0 ? () => setSteps(steps.toSpliced(i, 1).toSpliced(i - 1, 0, { step, key })) : undefined}
          onRemove={steps.length > 1 ? () => setSteps(steps.toSpliced(i, 1)) : undefined}
        />
      ))}
      <div>
        <Button icon={Plus} onClick={() => setSteps([...steps, { step: BLANK, key: nextKey.current++ }])}>
          Add turn
        </Button>
      </div>
    </Dialog>
  );
}

/** A case that goes by its first message has no name of its own, and is not given one. */
function firstName(from?: Case, copy?: boolean): string {
  if (!from?.name || from.name.replace(/ \(\d+\)$/, "") === from.turns[0]?.say) return "";
  return copy ? `${from.name} (copy)` : from.name;
}

function filled(texts: string[] = []): string[] | undefined {
  const kept = texts.filter((text) => text.trim());
  return kept.length > 0 ? kept : undefined;
}

/** The keys that say what happens in a step. All others are checks. */
const INPUTS = ["say", "event", "data", "wait"];

const checksAnything = (step: Step) =>
  Object.entries(step).some(([key, value]) => !INPUTS.includes(key) && value !== undefined);

function tidy(step: Step): Step {
  const actions = step.actions?.length ? filled(step.actions.map((name) => name.trim())) : step.actions;
  return { ...step, actions, reply_contains: filled(step.reply_contains), reply_excludes: filled(step.reply_excludes) };
}

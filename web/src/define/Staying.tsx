import { useState } from "react";
import type { Stay } from "../api/types";
import { ANY } from "../graph/ways";
import { Field } from "../ui";
import { useEditing } from "./editing";
import { patchStay } from "./edits";
import { Examples, Group, StateSelect, Text } from "./fields";

const DEFAULT_STAYS = 3;

interface Props {
  /** A state, or ANY for the flow. */
  id: string;
  stay?: Stay;
}

/** Edits what happens on the turns that do not move. */
export function Staying({ id, stay = {}, inherited }: Props & { inherited?: Stay }) {
  const { edit } = useEditing();
  return (
    <Group title="When nothing fits">
      <Text
        label="Stay reply"
        placeholder={inherited?.reply ?? "The state’s reply is repeated"}
        value={stay.reply}
        onChange={(reply) => edit((flow) => patchStay(flow, id, { reply }), `${id} stay reply`)}
      />
      <Examples
        label="Messages that should stay"
        hint={id === ANY ? undefined : "These add to the flow’s."}
        value={stay.examples}
        onChange={(examples) => edit((flow) => patchStay(flow, id, { examples }), `${id} stay examples`)}
      />
      <Handoff id={id} stay={stay} none={inherited?.handoff && `${inherited.handoff.target}, as the flow says`} />
    </Group>
  );
}

export function Handoff({ id, stay: { handoff } = {}, none = "No hand-off" }: Props & { none?: string }) {
  const { edit, readOnly } = useEditing();
  const [unfinished, setUnfinished] = useState<string>();
  const set = (target: string, after: number) =>
    edit((flow) => patchStay(flow, id, { handoff: target ? { after, target } : undefined }), `${id} hand-off`);
  return (
    <div className="define-handoff">
      <StateSelect
        label="Hand off to"
        placeholder={none}
        value={handoff?.target}
        onChange={(target) => set(target, handoff?.after ?? DEFAULT_STAYS)}
      />
      {handoff && (
        <Field label="After stays">
          <input
            type="number"
            required
            min={1}
            readOnly={readOnly}
            value={unfinished ?? handoff.after}
            onBlur={() => setUnfinished(undefined)}
            onChange={({ target: input }) => {
              setUnfinished(input.validity.valid ? undefined : input.value);
              if (input.validity.valid) set(handoff.target, input.valueAsNumber);
            }}
          />
        </Field>
      )}
    </div>
  );
}

import type { Definition } from "../api/types";
import { ANY, initialOf } from "../graph/ways";
import { Field } from "../ui";
import { Destinations } from "./Destinations";
import { useEditing } from "./editing";
import { setInitial } from "./edits";
import { Check, Group, StateSelect, Text } from "./fields";
import { Staying } from "./Staying";
import { Automatic } from "./Transitions";
import { patched } from "./tree";
import { Data } from "./Values";

/** The threshold of a flow that sets none, as in flow.DefaultThreshold. */
export const DEFAULT_THRESHOLD = 0.7;

export function FlowInspector({ flow }: { flow: Definition }) {
  const { edit, readOnly } = useEditing();
  const { threshold = DEFAULT_THRESHOLD, generate } = flow;
  const set = (patch: Partial<Definition>) => edit((flow) => patched(flow, patch), Object.keys(patch).join());
  const setGenerate = (patch: Definition["generate"] & {}) =>
    edit((flow) => ({ ...flow, generate: patched(flow.generate ?? {}, patch) }), `generate ${Object.keys(patch)}`);

  return (
    <>
      <header className="row">
        <h2>Flow settings</h2>
      </header>
      <Group>
        <Text label="Name" line value={flow.name} onChange={(name) => set({ name })} />
        <Text
          label="Description"
          placeholder="For people; no model reads it"
          value={flow.description}
          onChange={(description) => set({ description })}
        />
        <StateSelect
          label="Start in"
          value={initialOf(flow)}
          onChange={(initial) => edit((flow) => setInitial(flow, ANY, initial))}
        />
      </Group>
      <Group title="Routing">
        <div className="define-threshold">
          <Field label="Threshold" hint="The confidence that a move needs. Below it, the conversation stays.">
            <input
              type="range"
              min={0}
              max={1}
              step={0.01}
              disabled={readOnly}
              value={threshold}
              onChange={(event) => set({ threshold: event.target.valueAsNumber })}
            />
          </Field>
          <span className="define-tally number">{threshold.toLocaleString("en", { minimumFractionDigits: 2 })}</span>
        </div>
        <Text
          label="Instructions"
          hint="Hosted models follow these; the embedded model cannot."
          value={flow.instructions}
          onChange={(instructions) => set({ instructions })}
        />
      </Group>
      <Group title="Reachable from any state">
        <Destinations from={ANY} to={flow.to} />
      </Group>
      <Staying id={ANY} stay={flow.stay} />
      <Group title="Replies">
        <Check
          label="A text model writes the replies"
          value={!!generate}
          onChange={(on) => (on ? setGenerate({}) : set({ generate: undefined }))}
        />
        {generate && (
          <>
            <Text label="Text model" line value={generate.model} onChange={(model) => setGenerate({ model })} />
            <Text
              label="Writing instructions"
              hint="It is also told to convey the state’s written reply."
              value={generate.instructions}
              onChange={(instructions) => setGenerate({ instructions })}
            />
          </>
        )}
      </Group>
      <Data value={flow.data} onChange={(data, field) => edit((flow) => patched(flow, { data }), field)} />
      <Automatic from={ANY} source={flow} />
    </>
  );
}

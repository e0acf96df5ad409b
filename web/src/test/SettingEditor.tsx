import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Case, Stub } from "../api/types";
import { DataField } from "../try/DataField";
import { Button, Field } from "../ui";

export type Setting = Pick<Case, "data" | "now" | "stubs">;

/** What stands in for the application in a case: its data, its clock and its answers to actions. */
export function SettingEditor({ setting, onChange }: { setting: Setting; onChange: (setting: Setting) => void }) {
  const { data, now = "", stubs = [] } = setting;
  const [open] = useState(Boolean(data || now || stubs.length));
  // A data field keeps its own text, so the rows start afresh when one goes.
  const [removals, setRemovals] = useState(0);
  const setStubs = (stubs: Stub[]) => onChange({ ...setting, stubs: stubs.length > 0 ? stubs : undefined });
  return (
    <details className="test-step" open={open}>
      <summary className="small">Data, clock and stubs</summary>
      <div className="stack">
        <div className="test-fields">
          <DataField label="Starting data" initial={data} onChange={(data) => onChange({ ...setting, data })} />
          <Field label="Clock">
            <input
              placeholder="A date, as 2027-03-14"
              value={now}
              onChange={({ target }) => onChange({ ...setting, now: target.value.trim() || undefined })}
            />
          </Field>
        </div>
        {stubs.map((stub, i) => (
          <div key={`${removals} ${i}`} className="row test-stub" role="group" aria-label={`Stub ${i + 1}`}>
            <StubFields stub={stub} onChange={(change) => setStubs(stubs.with(i, { ...stub, ...change }))} />
            <Button
              variant="quiet"
              icon={Trash2}
              label="Remove stub"
              onClick={() => {
                setStubs(stubs.toSpliced(i, 1));
                setRemovals(removals + 1);
              }}
            />
          </div>
        ))}
        <div>
          <Button compact icon={Plus} onClick={() => setStubs([...stubs, { action: "" }])}>
            Add stub
          </Button>
        </div>
      </div>
    </details>
  );
}

function StubFields({ stub, onChange }: { stub: Stub; onChange: (change: Partial<Stub>) => void }) {
  return (
    <div className="grow test-fields">
      <Field label="Action">
        <input
          required
          className="mono"
          value={stub.action}
          onChange={({ target }) => onChange({ action: target.value.trim() })}
        />
      </Field>
      <Field label="Answered by">
        <input
          className="mono"
          placeholder={`done.${stub.action || "ACTION"}`}
          value={stub.event ?? ""}
          onChange={({ target }) => onChange({ event: target.value.trim() || undefined })}
        />
      </Field>
      <DataField label="With data" initial={stub.data} onChange={(data) => onChange({ data })} />
    </div>
  );
}

import { useState } from "react";
import { post, upload } from "../api/client";
import { refresh } from "../api/queries";
import type { List } from "../api/types";
import { flowPlace } from "../shell/location";
import { count, Dialog, Field, Notice } from "../ui";

interface Imported {
  name: string;
  states: number;
  examples: number;
  cases: number;
  notes?: string[];
}

export function ImportFlow({ onClose }: { onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const [columns, setColumns] = useState({ text_column: "", label_column: "" });
  const [imported, setImported] = useState<Imported[]>();
  const [asking, setAsking] = useState(true);

  async function send() {
    if (!file) return;
    setImported((await post<List<Imported>>("/imports", { ...(await upload(file)), ...columns })).items);
    void refresh("flows");
  }

  if (imported && !asking) return <Outcome flows={imported} onClose={onClose} />;
  const column = (label: string, key: keyof typeof columns) => (
    <Field label={label}>
      <input
        placeholder="Found by its name"
        value={columns[key]}
        onChange={(event) => setColumns({ ...columns, [key]: event.target.value })}
      />
    </Field>
  );
  return (
    <Dialog
      title="Import a flow"
      action="Import"
      disabled={!file}
      onSubmit={send}
      onClose={imported ? () => setAsking(false) : onClose}
    >
      <Field
        label="File"
        hint="A table of messages and labels, an SCXML or XState (JSON) statechart, or a Jev State project or workspace backup."
      >
        <input type="file" onChange={(event) => setFile(event.target.files?.[0])} />
      </Field>
      {/\.(csv|tsv|txt)$/i.test(file?.name ?? "") && (
        <div className="row">
          {column("Column of messages", "text_column")}
          {column("Column of labels", "label_column")}
        </div>
      )}
    </Dialog>
  );
}

function Outcome({ flows, onClose }: { flows: Imported[]; onClose: () => void }) {
  return (
    <Dialog title={`Imported ${count(flows.length, "flow")}`} onClose={onClose}>
      {flows.map(({ name, states, examples, cases, notes }) => (
        <div key={name} className="stack">
          <p>
            <a href={`#${flowPlace(name, "define")}`}>{name}</a>: {count(states, "state")}, {count(examples, "example")}
            , {count(cases, "case")}
          </p>
          {notes?.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
        </div>
      ))}
    </Dialog>
  );
}

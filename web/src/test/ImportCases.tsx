import { useState } from "react";
import { path, post, upload } from "../api/client";
import { useCases } from "../api/queries";
import { count, Dialog, Field, toast } from "../ui";
import { keep } from "./saveCases";

export function ImportCases({ flow, onClose }: { flow: string; onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const before = useCases(flow).data?.cases.length ?? 0;

  async function send() {
    if (!file) return;
    const cases = await keep(flow, post(path`/flows/${flow}/cases/import`, await upload(file)));
    toast(`Added ${count(cases.length - before, "case")}`);
  }

  return (
    <Dialog title="Import cases" action="Import" disabled={!file} onSubmit={send} onClose={onClose}>
      <Field
        label="File"
        hint="A suite in YAML or JSON, or a table of messages and labels, in which an empty label means stay. Its cases go after yours."
      >
        <input type="file" onChange={(event) => setFile(event.target.files?.[0])} />
      </Field>
    </Dialog>
  );
}

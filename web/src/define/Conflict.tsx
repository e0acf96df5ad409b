import { useMemo, useState } from "react";
import { path, post, put } from "../api/client";
import type { Definition, FlowFile } from "../api/types";
import { Button, Dialog, download, Field, Notice, toast } from "../ui";
import type { Draft, Snapshot } from "./draft";
import { withoutOrigins } from "./edits";
import { merge } from "./merge";

const CLASHES_SHOWN = 3;

/** Offers the ways out when the file changed under unsaved edits. None writes over the other change. */
export function Conflict({ draft, now: { saved, value }, file }: { draft: Draft; now: Snapshot; file: FlowFile }) {
  const [copying, setCopying] = useState(false);
  const both = useMemo(() => {
    if (typeof saved === "string" || typeof value === "string" || !file.definition) return undefined;
    return merge(saved, value, file.definition);
  }, [saved, value, file]);

  const actions = (
    <div className="row wrap">
      {both?.clashes.length === 0 && (
        <Button variant="primary" onClick={() => draft.resolve(both.merged)}>
          Keep both
        </Button>
      )}
      {typeof value === "string" ? (
        <Button onClick={() => download(URL.createObjectURL(new Blob([value])), file.file)}>Download mine</Button>
      ) : (
        <Button onClick={() => setCopying(true)}>Save mine as a copy</Button>
      )}
      <Button title="Undo brings your edits back" onClick={draft.discard}>
        Load the file
      </Button>
    </div>
  );
  return (
    <div role="alert">
      <Notice tone="warn" actions={actions}>
        <strong>{file.file} changed while you were editing.</strong>{" "}
        {!both
          ? "The two versions cannot be combined, as one of them does not load."
          : both.clashes.length
            ? `Both versions change ${both.clashes.slice(0, CLASHES_SHOWN).join(", ")}${both.clashes.length > CLASHES_SHOWN ? " and more" : ""}.`
            : "Your edits touch other fields, so both can be kept."}
      </Notice>
      {copying && typeof value !== "string" && (
        <SaveCopy file={file} flow={value} onSaved={draft.discard} onClose={() => setCopying(false)} />
      )}
    </div>
  );
}

interface CopyProps {
  file: FlowFile;
  flow: Definition;
  onSaved: () => void;
  onClose: () => void;
}

function SaveCopy({ file, flow, onSaved, onClose }: CopyProps) {
  const [name, setName] = useState(`${file.name}-mine`);
  async function save() {
    const copy = await post<FlowFile>("/flows", { name, copy_of: file.definition ? file.name : undefined });
    await put(path`/flows/${copy.name}`, { revision: copy.revision, definition: withoutOrigins(flow) });
    toast(`Your version is in ${copy.file}.`);
    onSaved();
  }
  return (
    <Dialog title="Save your version as a copy" action="Save copy" onSubmit={save} onClose={onClose}>
      <Field label="File name">
        <input required value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
    </Dialog>
  );
}

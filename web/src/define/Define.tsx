import "./define.css";
import { useEffect, useLayoutEffect, useSyncExternalStore } from "react";
import { useReadOnly } from "../api/queries";
import type { FlowFile } from "../api/types";
import { Problem, toast } from "../ui";
import { Conflict } from "./Conflict";
import { type Draft, draftOf } from "./draft";
import { Editor } from "./Editor";
import { SaveControls } from "./SaveControls";
import { TextEditor } from "./TextEditor";

export function Define({ file }: { file: FlowFile }) {
  const draft = draftOf(file);
  const now = useSyncExternalStore(draft.subscribe, draft.snapshot);
  const readOnly = useReadOnly();
  useLayoutEffect(() => draft.follow(), [draft, file, now]);
  useEffect(() => () => void saveOnLeaving(draft), [draft]);

  const controls = !readOnly && <SaveControls draft={draft} now={now} />;
  return (
    <div className="define">
      {now.conflict ? <Conflict draft={draft} now={now} file={now.conflict} /> : <Problem error={now.error} />}
      {typeof now.value === "string" ? (
        <TextEditor file={file} text={now.value} onChange={(text) => draft.change(text, "text")} controls={controls} />
      ) : (
        <Editor file={file} draft={draft} flow={now.value} now={now} controls={controls} />
      )}
    </div>
  );
}

async function saveOnLeaving(draft: Draft) {
  if (!draft.snapshot().dirty) return;
  if (await draft.save()) return toast(`Saved your edits to ${draft.name}.`);
  const why = draft.snapshot().error?.message ?? "The file has changed.";
  toast(`Your edits to ${draft.name} are waiting on its Define tab. ${why}`, "warn");
}

import { Redo2, Undo2 } from "lucide-react";
import { useEffect } from "react";
import { Button } from "../ui";
import type { Draft, Snapshot } from "./draft";

/** Undo, redo, discard and save, with their keys. */
export function SaveControls({ draft, now }: { draft: Draft; now: Snapshot }) {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
      const key = event.key.toLowerCase();
      // These fields hold no part of the flow, and keep the browser's own undo.
      if (key !== "s" && (event.target as Element).closest("dialog, [type=search]")) return;
      const action = { s: draft.save, z: event.shiftKey ? draft.redo : draft.undo, y: draft.redo }[key];
      if (!action) return;
      event.preventDefault();
      void action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [draft]);

  return (
    <div className="row define-save">
      <span className="muted small" role="status">
        {now.dirty ? "Unsaved changes" : "Saved"}
      </span>
      <Button variant="quiet" icon={Undo2} label="Undo" disabled={!now.past.length} onClick={draft.undo} />
      <Button variant="quiet" icon={Redo2} label="Redo" disabled={!now.future.length} onClick={draft.redo} />
      <Button disabled={!now.dirty} onClick={draft.discard}>
        Discard
      </Button>
      <Button
        variant="primary"
        aria-keyshortcuts="Control+S"
        busy={now.saving}
        disabled={!now.dirty || !!now.conflict}
        onClick={draft.save}
      >
        Save
      </Button>
    </div>
  );
}

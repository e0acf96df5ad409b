import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { FlowFile } from "../api/types";
import { Button, Field, Notice, Problem } from "../ui";
import { type Criteria, ownWay, saveCriteria, STAY } from "./criteria";

interface Props {
  file: FlowFile;
  from: string[];
  target: string;
  /** The criteria as the file has them now. */
  criteria: Criteria;
  onRerun: () => Promise<void>;
  onClose: () => void;
}

const oneLine = (text: string) => text.replace(/\s*[\r\n]\s*/g, " ").trim();
const textOf = ({ when = "", examples = [] }: Criteria) => ({ when, examples: examples.map(oneLine).join("\n") });

export function CriteriaEditor({ file, from, target, criteria, onRerun, onClose }: Props) {
  const stored = textOf(criteria);
  const [base, setBase] = useState(stored);
  const [draft, setDraft] = useState(stored);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.querySelector("textarea")?.focus();
    form.current?.scrollIntoView({ block: "nearest" });
  }, []);

  const save = useMutation({
    async mutationFn() {
      // An example that runs over several lines keeps them unless it was edited.
      const originals = new Map(criteria.examples?.map((text) => [oneLine(text), text]));
      const lines = draft.examples.split("\n").map(oneLine).filter(Boolean);
      const examples = lines.map((line) => originals.get(line) ?? line);
      const next = target === STAY ? { examples } : { when: draft.when, examples };
      await saveCriteria(file, from, target, next);
      setBase(textOf(next));
      await onRerun();
    },
  });
  const conflict = !save.isPending && (stored.when !== base.when || stored.examples !== base.examples);
  function reload() {
    setBase(stored);
    setDraft(stored);
  }

  const onWay = file.definition && ownWay(file.definition, from, target);
  return (
    <form
      ref={form}
      className="stack try-editor"
      aria-label={`Criteria of ${target || "staying"}`}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <div className="try-pair">
        {target !== STAY && (
          <Field label="When" hint={onWay && `These criteria belong to this way to ${target} alone.`}>
            <textarea
              rows={4}
              value={draft.when}
              onChange={(event) => setDraft({ ...draft, when: event.target.value })}
            />
          </Field>
        )}
        <Field
          label="Examples"
          hint={target === STAY ? "Messages that fit no destination, one a line." : "One a line."}
        >
          <textarea
            rows={4}
            wrap="off"
            value={draft.examples}
            onChange={(event) => setDraft({ ...draft, examples: event.target.value })}
          />
        </Field>
      </div>
      {conflict && (
        <Notice tone="warn" actions={<Button onClick={reload}>Load the new criteria</Button>}>
          These criteria were changed elsewhere while you were editing.
        </Notice>
      )}
      <Problem error={save.error} />
      <div className="row wrap">
        <Button type="submit" variant="primary" busy={save.isPending} disabled={conflict}>
          Save and rerun
        </Button>
        <Button onClick={onClose}>Cancel</Button>
        <span className="muted small">Saves to {file.file}</span>
      </div>
    </form>
  );
}

import { type ReactNode, useRef } from "react";
import { useReadOnly } from "../api/queries";
import type { FlowFile } from "../api/types";
import { Button, Problem } from "../ui";

interface Props {
  file: FlowFile;
  text: string;
  onChange: (text: string) => void;
  controls: ReactNode;
}

/** Lets a file that does not load be mended. */
export function TextEditor({ file, text, onChange, controls }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const readOnly = useReadOnly();
  const line = file.error?.line;

  function goTo(line: number) {
    const field = area.current;
    if (!field) return;
    const lines = field.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    field.focus();
    field.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
    field.scrollTop = line * parseFloat(getComputedStyle(field).lineHeight) - field.clientHeight / 2;
  }

  return (
    <>
      <div className="define-toolbar row wrap">
        <h2 className="grow">This file does not load</h2>
        {controls}
      </div>
      <div className="define-text stack">
        <Problem error={file.error} actions={!!line && <Button onClick={() => goTo(line)}>Go to line {line}</Button>} />
        <textarea
          ref={area}
          className="mono"
          aria-label="The file's text"
          wrap="off"
          spellCheck={false}
          readOnly={readOnly}
          value={text}
          onChange={(event) => onChange(event.target.value)}
        />
      </div>
    </>
  );
}

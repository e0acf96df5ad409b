import { useEffect, useState } from "react";
import { path, post } from "../api/client";
import type { Definition, FlowError, FlowFile } from "../api/types";
import { withoutOrigins } from "./edits";

type Findings = Pick<FlowFile, "error" | "diagnostics">;

export interface FlowProblem extends FlowError {
  /** The flow cannot be saved like this. */
  fatal?: boolean;
}

/** A draft is checked once typing has paused for this long. */
const PAUSE_MS = 350;

/** Lists what is wrong with the file or, if there is one, with its unsaved draft. */
export function useProblems(file: FlowFile, unsaved: Definition | undefined): FlowProblem[] {
  const [checked, setChecked] = useState<Findings>();
  if (checked && !unsaved) setChecked(undefined);

  useEffect(() => {
    if (!unsaved) return;
    const stop = new AbortController();
    const { signal } = stop;
    const timer = setTimeout(() => {
      post<Findings>(path`/flows/${file.name}/check`, { definition: withoutOrigins(unsaved) }, { signal }).then(
        setChecked,
        ({ message }: Error) => signal.aborted || setChecked({ error: { message }, diagnostics: [] }),
      );
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [file.name, unsaved]);

  const { error, diagnostics } = checked ?? file;
  return error ? [{ ...error, fatal: true }, ...diagnostics] : diagnostics;
}

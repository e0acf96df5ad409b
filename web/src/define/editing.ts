import { createContext, use } from "react";
import type { Definition } from "../api/types";
import type { WayPlace } from "../graph/ways";

/** What the parts of the editor share. It changes only when the states' ids do. */
export interface Editing {
  ids: string[];
  readOnly: boolean;
  /** Changes the flow. Name the field if the change is a keystroke, so that undo takes back a whole phrase. */
  edit: (change: (flow: Definition) => Definition, field?: string) => void;
  /** Inspects a state, a way or, given ANY, the flow. */
  select: (what: string | WayPlace) => void;
}

export const EditingContext = createContext<Editing | undefined>(undefined);

export function useEditing(): Editing {
  const editing = use(EditingContext);
  if (!editing) throw new Error("useEditing needs an Editor above it");
  return editing;
}

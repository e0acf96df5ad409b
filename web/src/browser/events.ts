// The events of a browser run, as package agent writes them.
import type { Decision, Usage } from "../api/types";

export interface Control {
  role: string;
  name: string;
  hint?: string;
  context?: string;
}

export interface Action {
  verb: string;
  target?: Control;
  value?: string;
  secret?: string;
  onto?: Control;
}

export interface Risk {
  action: Action;
  why: string;
}

export interface Outcome {
  action: Action;
  problem?: string;
  changed: boolean;
  verified?: boolean;
  notes?: string[];
  skipped?: boolean;
  mistake?: string;
  undone?: boolean;
}

export interface Value {
  name: string;
  text: string;
  context: string;
}

export interface Result {
  success: boolean;
  status: string;
  reason?: string;
  candidates?: string[];
  unmet?: string[];
  answer: string;
  usage: Usage;
  elapsed_ms: number;
}

/** Each kind sets one or two of the optional fields. A log from elsewhere may lack even those. */
export interface RunEvent {
  kind: string;
  at: string;
  step: number;
  goal?: string;
  view?: { url: string; title: string; controls: number; dialog?: string; errors?: string[] };
  decision?: Decision;
  risk?: Risk;
  action?: Action;
  outcome?: Outcome;
  value?: Value;
  note?: string;
  result?: Result;
}

// The JSON of the routes under /api/browser.
import type { Usage } from "../api/types";
import type { Checks } from "./checks";
import type { Risk, RunEvent } from "./events";

/** A run is done if it reached its end, with or without success, and failed if it could not go on. */
export type RunStatus = "running" | "done" | "stopped" | "failed";

export interface Pair {
  name: string;
  value: string;
}

export interface Spec {
  url: string;
  task: string;
  facts?: Pair[];
  /** The server never gives a value back. */
  secrets?: { name: string; value?: string; origin?: string }[];
  expect?: Checks;
  max_steps?: number;
  max_seconds?: number;
  max_cost_usd?: number;
  thresholds?: Record<string, number | undefined>;
  policy?: string;
  irreversible?: string;
}

export interface Approval {
  seq: number;
  risk: Risk;
  expires_at: string;
}

/** A watched run, an uploaded log, or one attempt at a suite's case. */
export interface BrowserRun {
  id: string;
  source: "viewer" | "upload" | "suite";
  suite_run?: string;
  url: string;
  task: string;
  /** Names an attempt's case. Its task is the name of its log. */
  title?: string;
  status: RunStatus;
  error?: string;
  success: boolean;
  outcome?: string;
  answer?: string;
  steps: number;
  seconds: number;
  usage: Usage;
  created_at: string;
  pending?: Approval;
  spec?: Spec;
}

export interface Entry extends RunEvent {
  seq: number;
  frame?: number;
  /** The target, in fractions of the frame. */
  box?: { x: number; y: number; w: number; h: number };
}

/** What a run would be as a case. */
export interface CaseDraft {
  name: string;
  secrets: { name: string; env: string }[] | null;
  expect: Checks;
  suggested: Checks;
  irreversible: boolean;
}

// The JSON of the routes under /api/suites and /api/suite-runs.
import type { Usage } from "../api/types";
import type { Checks } from "../browser/checks";
import type { BrowserRun, RunStatus } from "../browser/types";
import type { Change } from "../test/report";

export interface Case {
  name: string;
  line: number;
  tags?: string[];
  role?: string;
  start?: string;
  task?: string;
  steps?: { do?: string; expect?: Checks }[];
  expect?: Checks;
}

export interface Suite {
  file: string;
  name: string;
  base_url?: string;
  /** Why it does not load. It then has no cases. */
  error?: string;
  demo?: boolean;
  cases: Case[];
  last_run?: SuiteRun;
}

export interface SuiteSpec {
  cases?: string[];
  tags?: string[];
  mode?: string;
  base_url?: string;
  repeat?: number;
  retries?: number;
}

export interface SuiteRun {
  id: string;
  suite: string;
  status: RunStatus;
  error?: string;
  spec: SuiteSpec;
  /** Cases times repeats. */
  done: number;
  total: number;
  passed: number;
  failed: number;
  errors: number;
  healed: number;
  flaky: number;
  seconds: number;
  usage: Usage;
  created_at: string;
}

interface Outcome {
  passed: boolean;
  failure?: string;
  error?: string;
  steps: number;
  seconds: number;
  usage: Usage;
}

export interface Attempt extends Outcome {
  repeat: number;
  retry: number;
  course: "fresh" | "replayed" | "healed";
  difference?: string[];
  trace: string[] | null;
  log?: string;
  screenshot?: string;
}

export interface CaseResult extends Outcome {
  name: string;
  flaky: boolean;
  healed: boolean;
  change?: Change;
  attempts: Attempt[];
}

export interface SuiteRunDetail extends SuiteRun {
  report?: { healed: string[]; flaky: string[]; problems?: string[]; sign_ins?: CaseResult[]; cases: CaseResult[] };
  /** Those that have ended, until there is a report. */
  attempts: { case: string; attempt: Attempt; last: boolean }[];
  /** The browser run of each attempt's log. */
  logs: Record<string, string>;
  playing: BrowserRun[];
}

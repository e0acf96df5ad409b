// What a run leaves behind, as the API gives it.
import type { Run, Turn, Usage } from "../api/types";

export type Change =
  "regressed" | "fixed" | "still-passing" | "still-failing" | "new" | "changed-test" | "error" | "unknown";

export interface Weighed {
  /** Set if the turn asked more than one question. */
  question?: string;
  id: string;
  probability: number;
  when?: string;
  examples?: string[];
  example_count?: number;
}

export interface Played extends Turn {
  /** The time that the step let pass. */
  wait?: string;
  expected?: string[];
  astray?: boolean;
  failures?: string[];
  /** The criteria as they were when the case ran. */
  options?: Weighed[];
}

export interface Result {
  name: string;
  tags?: string[];
  /** Identifies the case's turns and checks. */
  digest: string;
  passed: boolean;
  failures?: string[];
  error?: string;
  change?: Change;
  state: string[];
  /** The start of the conversation, if it did more than enter one state. */
  opening?: Turn;
  /** Left out of a report, and fetched a case at a time. */
  turns?: Played[];
}

export interface Fraction {
  covered: number;
  total: number;
}

export interface Report {
  threshold: number;
  total: number;
  passed: number;
  failed: number;
  errors: number;
  pass_rate: number;
  seconds: number;
  latency_ms: { mean: number; p50: number; p95: number };
  usage: Usage;
  /** Set if both the embedded model and a hosted one decided. */
  local_first?: { turns: number; local: number; cost_usd: number };
  coverage: { states: Fraction; transitions: Fraction; unvisited_states: string[]; untested_transitions: string[] };
  baseline?: { changed: Run["stale"] };
  cases: Result[];
}

/** The turns that should have led to one state and led to another, or to the same. */
export interface Cell {
  expected: string;
  got: string;
  count: number;
  /** The places in the report of the cases that have such a turn. */
  cases: number[];
}

export interface ThresholdRow {
  threshold: number;
  right_moves: number;
  wrong_moves: number;
  right_stays: number;
  wrong_stays: number;
  passed: number;
}

export interface Tuning {
  recommended: number;
  wrong_move_cost: number;
  total: number;
  thresholds: ThresholdRow[];
}

export interface RunDetail extends Run {
  report?: Report;
  matrix?: Cell[];
  tuning?: Tuning;
}

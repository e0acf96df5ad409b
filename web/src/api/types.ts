// The JSON of the HTTP API. /openapi.json describes the same in full.

export interface List<T> {
  items: T[];
  next?: string;
}

// Flows.

/** What the flow and each of its states have in common. */
export interface Source {
  initial?: string;
  initial_also?: string[];
  to?: Transition[];
  on?: Transition[];
  always?: Transition[];
  after?: Transition[];
  stay?: Stay;
  states?: State[];
}

export interface Definition extends Source {
  version: number;
  name?: string;
  description?: string;
  instructions?: string;
  threshold?: number;
  generate?: { model?: string; instructions?: string };
  data?: Datum[];
  states: State[];
}

export interface State extends Source {
  id: string;
  label?: string;
  when?: string;
  examples?: string[];
  collect?: Collected[];
  reply?: string;
  final?: boolean;
  parallel?: boolean;
  history?: "shallow" | "deep";
  entry?: Action[];
  exit?: Action[];
  position?: { x: number; y: number };
}

export interface Transition {
  event?: string[];
  delay?: string;
  if?: string;
  target?: string;
  also?: string[];
  internal?: boolean;
  when?: string;
  examples?: string[];
  forget?: string[];
  do?: Action[];
  reply?: string;
}

export interface Action {
  name?: string;
  with?: { name: string; value: string }[];
  raise?: string;
}

export interface Datum {
  name: string;
  type: string;
  /** The text itself, or JSON for the other types. */
  default?: string;
}

export interface Collected {
  name: string;
  type: string;
  ask?: string;
  about?: string;
  pattern?: string;
  choices?: string[];
}

export interface Stay {
  reply?: string;
  examples?: string[];
  handoff?: { after: number; target: string };
}

export interface Diagnostic {
  code: string;
  state: string;
  line?: number;
  message: string;
}

export interface FlowError {
  message: string;
  line?: number;
  state?: string;
}

export interface FlowFile {
  name: string;
  file: string;
  revision: string;
  text: string;
  definition: Definition | null;
  digest: string;
  error?: FlowError;
  diagnostics: Diagnostic[];
}

export interface Template {
  name: string;
  title: string;
  description: string;
  states: number;
  cases: number;
}

export interface FlowSummary extends Template {
  problems: number;
  error?: FlowError | string;
  modified_at: string;
}

// Decisions and conversations.

export interface Usage {
  calls: number;
  input_tokens: number;
  output_tokens: number;
  cost_usd: number;
}

export interface Question {
  id: string;
  kind: string;
  instructions?: unknown;
  /** An option's examples appear as their digest. */
  options: { id: string; name?: string; description?: unknown; examples?: string }[];
  threshold: number;
  subject?: string;
  reply_to?: string;
  none?: string;
}

export interface Answer {
  question: string;
  abstained?: string;
  probabilities: Record<string, number> | null;
  choice: string;
  confidence: number;
  sure: boolean;
}

export interface Decision {
  request: { state: unknown; questions: Question[] };
  answers: Answer[];
  usage: Usage;
  at: string;
  latency_ms: number;
}

export type Reason =
  | "moved"
  | "stayed"
  | "unsure"
  | "abstained"
  | "handed_off"
  | "started"
  | "collected"
  | "signalled"
  | "ignored"
  | "timed";

/** Collected values and the application's data, by name. */
export type Values = Record<string, unknown>;

/** Something that the application tells a conversation. */
export interface Signal {
  name: string;
  data?: Values;
}

/** An action that a turn asks the application to run. */
export interface Call {
  id: string;
  name: string;
  args?: Values;
}

export interface Turn {
  /** Empty for an event or a timer. */
  message: string;
  event?: Signal;
  from: string[];
  state: string[];
  moved: boolean;
  reason: Reason;
  transition?: string;
  transitions?: string[];
  entered?: string[];
  actions?: Call[];
  values?: Values;
  /** The names of the values that this message set. */
  collected?: string[];
  reply: string;
  done: boolean;
  choice: string;
  confidence: number;
  threshold: number;
  probabilities: Record<string, number>;
  provider: string;
  model: string;
  reply_model?: string;
  latency_ms: number;
  usage: Usage;
  decision?: Decision;
}

export interface StoredTurn extends Turn {
  conversation: string;
  number: number;
  at: string;
  flow?: string;
}

export interface Conversation {
  id: string;
  flow: string;
  flow_version: string;
  current: boolean;
  source: "app" | "studio";
  state: string[];
  done: boolean;
  reply: string;
  greeting: string;
  turn_count: number;
  first_message: string;
  created_at: string;
  updated_at: string;
  values?: Values;
  /** When its next timer fires. */
  due?: string;
  /** What it was started with, and what its start called for. */
  data?: Values;
  actions?: Call[];
  turns?: StoredTurn[];
}

// Cases and runs.

/** A step has one of say, event and wait. */
export interface Step {
  say?: string;
  event?: string;
  data?: Values;
  wait?: string;
  values?: Values;
  actions?: string[];
  state?: string[];
  moved?: boolean;
  reply_contains?: string[];
  reply_excludes?: string[];
  reply_matches?: string;
}

/** Answers an action at once, by default with the event done.ACTION. */
export interface Stub {
  action: string;
  event?: string;
  data?: Values;
}

export interface Case {
  name?: string;
  tags?: string[];
  start?: string;
  data?: Values;
  now?: string;
  stubs?: Stub[];
  turns: Step[];
}

export interface CasesFile {
  file: string;
  revision: string;
  format: "yaml" | "json" | "csv";
  cases: Case[];
  error?: FlowError | string;
}

export interface Run {
  id: string;
  flow: string;
  kind: "test" | "tune";
  status: "queued" | "running" | "done" | "stopped" | "failed";
  done: number;
  total: number;
  error?: string;
  provider: string;
  model: string;
  created_at: string;
  passed: number;
  failed: number;
  errors: number;
  partial: boolean;
  stale: ("flow" | "threshold" | "cases" | "model")[];
}

// The server.

export interface Status {
  version: string;
  dir: string;
  read_only: boolean;
  provider: { name: string; model: string; hosted: boolean };
  writer: { name: string; model: string } | null;
}

export interface Provider {
  name: string;
  title: string;
  hosted: boolean;
  key: "none" | "server" | "pasted" | "missing";
  /** The variable from which the server would take its own key. */
  variable?: string;
  active: boolean;
  needs_account: boolean;
}

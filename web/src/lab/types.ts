import type { Decision, Usage } from "../api/types";

export interface Vec {
  x: number;
  y: number;
}

export type Pilot = "rules" | "baseline" | "random" | "model";
export type Planner = "off" | "route" | "cautious" | "llm";

/** Who flies: what two set-ups on one field may differ in. */
export interface Crew {
  pilot: Pilot;
  planner: Planner;
  no_shield?: boolean;
  gate: number;
  latency_ms?: number;
}

/** What a form holds: a field, and those who fly it. */
export interface Plan {
  scenario: string;
  seed: number;
  drones: number;
  unknown: boolean;
  crews: Crew[];
}

export interface Thing {
  id: string;
  class: "ASTEROID" | "DEBRIS" | "UNKNOWN" | "DRONE";
  at: Vec;
  velocity?: Vec;
  radius: number;
  appears_s?: number;
}

export interface World {
  destination: Vec;
  objects: Thing[] | null;
  drones: { id: string }[];
}

/** One of a flight's missions. */
export interface Track {
  setup: Crew;
  start: World;
  /** The models that decide and plan, where they are not code. */
  decider?: string;
  planner?: string;
}

export interface Flight {
  id: string;
  seed: number;
  status: "ready" | "flying" | "paused" | "ended" | "stopped" | "replayed";
  speed: number;
  error?: string;
  tracks: Track[];
}

export type Blip = [
  x: number,
  y: number,
  heading: number,
  speed: number,
  health: number,
  battery: number,
  grazes: number,
  status: number,
  planning: number,
  scanned: number,
];

export interface Frame {
  step: number;
  drones: Blip[];
}

export type Chooser = "model" | "code" | "takeover" | "shield";

export interface Pick {
  option: string;
  confidence: number;
  by: Chooser;
  vetoed?: string;
  took_over?: boolean;
}

export interface Round {
  asked: number;
  flown: number;
  picks: (Pick & { drone: number })[];
  fault?: string;
  requests?: number;
  cost_usd?: number;
}

export interface Advice {
  revision: number;
  mode: string;
  side: string;
  safety_distance: number;
  scan: boolean;
  rationale: string;
  from_s: number;
  until_s: number;
}

export interface Consultation {
  agent: string;
  why: string;
  asked_s: number;
  answered_s: number;
  advice?: Advice;
  fault?: string;
  usage: Usage;
}

export interface Tape {
  frames: Frame[];
  rounds: Round[];
  consultations: Consultation[];
}

/** A flight, and a tape for each of its tracks. */
export interface Recording {
  flight: Flight;
  tapes: Tape[];
}

export interface Prospect {
  id: string;
  verdict?: string;
  unsafe?: boolean;
  path: Vec[];
}

export interface Inspection {
  sensors: { at: Vec; nose: Vec; destination: Vec; contacts: Thing[] | null };
  observation: string;
  prospects: Prospect[];
  pick: Pick & { probabilities?: Record<string, number>; late?: boolean; withheld?: string[] };
  asked: number;
  flown: number;
  /** The request that held this drone's question, if a model answered one. */
  decision?: Decision;
}

/** A flight's state, which the first news always has, and the next part of each tape. */
export interface FlightNews {
  flight?: Flight;
  tapes: Partial<Tape>[];
}

export interface Comparison {
  seeds: { first: number; last: number };
  missions: number;
  shared: string;
  setups: { name: string; flown_by: string; finding?: string; caveats?: string[] }[];
  stopped?: string;
}

export interface Cell {
  value: string;
  change?: string;
  judgment?: string;
  difference?: { mean: number; seeds: number; interval?: { low: number; high: number } };
}

/** One measure, with a cell for each set-up. */
export interface Row {
  id: string;
  title: string;
  unit: string;
  cells: Cell[];
}

export interface Contest {
  id: string;
  status: "flying" | "ended" | "stopped";
  done: number;
  total: number;
  error?: string;
  comparison?: Comparison;
  rows?: Row[];
}

// How a run's events are put into words.
import {
  Check,
  ClipboardCopy,
  Eye,
  Flag,
  Info,
  type LucideIcon,
  MousePointerClick,
  Play,
  Scale,
  ShieldAlert,
  ShieldCheck,
  ShieldX,
  Undo2,
  X,
} from "lucide-react";
import { count, duration, type Tone } from "../ui";
import type { Action, Control, Outcome, RunEvent } from "./events";

export interface Telling {
  Icon: LucideIcon;
  tone: Tone;
  title: string;
  details?: (string | undefined)[];
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function nameOf(control?: Control): string {
  if (!control || control.role === "page") return "the page";
  const name = control.name || control.hint;
  return name ? `${control.role} “${name}”` : control.role;
}

const prepositions: Record<string, string> = { type: "into", upload: "into", select: "in", press: "in" };

/** Type “Ada” into textbox “Name”. */
export function tellAction({ verb, target, value, secret, onto }: Action): string {
  // JevOnly's logs describe an action in one text, which stands in its target's name.
  if (target && !target.role) return capital(`${verb} ${target.name}${value ? `: “${value}”` : ""}`.trim());
  const what = secret ? `the secret “${secret}”` : `“${value ?? ""}”`;
  if (verb === "back") return "Go back";
  if (verb === "wait") return "Wait";
  if (verb === "go") return `Go to ${what}`;
  if (verb === "copy") return `Copy ${what}`;
  const doing = capital(verb.replace("_", "-"));
  if (prepositions[verb]) return `${doing} ${what} ${prepositions[verb]} ${nameOf(target)}`;
  return `${doing} ${nameOf(target)} ${onto ? `onto ${nameOf(onto)}` : (value ?? "")}`.trim();
}

const endings: Record<string, string> = {
  done: "Done",
  goal_achieved: "Done",
  stuck: "Stuck",
  blocked: "Blocked",
  max_steps: "Out of steps",
  timeout: "Out of time",
  max_cost: "Over budget",
  error: "Error",
};

export const tellEnding = (status: string) => endings[status] ?? capital(status);

function tellOutcome({ action, skipped, problem, verified, changed, notes = [] }: Outcome): Telling {
  if (skipped) return { Icon: X, tone: "neutral", title: "Not sent" };
  if (problem) return { Icon: X, tone: "bad", title: "It did not work", details: [capital(problem), ...notes] };
  if (action.verb === "copy") return { Icon: Check, tone: "good", title: "Found on the page" };
  if (!verified && !changed) return { Icon: X, tone: "warn", title: "Nothing changed", details: notes };
  return { Icon: Check, tone: "good", title: verified ? "Verified" : "The page changed", details: notes };
}

const gates: Record<string, Telling> = {
  pending: { Icon: ShieldAlert, tone: "warn", title: "Asked for approval" },
  allowed: { Icon: ShieldCheck, tone: "good", title: "Allowed" },
  denied: { Icon: ShieldX, tone: "bad", title: "Not allowed" },
};

export function tell({ kind, goal, view, decision, risk, action, outcome, value, note, result }: RunEvent): Telling {
  if (kind === "start") return { Icon: Play, tone: "neutral", title: "Started", details: [goal] };
  if (view) {
    const { title, url, controls, dialog, errors = [] } = view;
    const details = [count(controls, "control"), dialog && `Dialog: ${dialog}`, ...errors];
    return { Icon: Eye, tone: errors.length > 0 ? "warn" : "neutral", title: `Saw ${title || url}`, details };
  }
  if (decision)
    return {
      Icon: Scale,
      tone: "neutral",
      title: decision.latency_ms ? `Voted in ${duration(decision.latency_ms)}` : "Voted",
    };
  const gate = gates[note ?? ""];
  if (risk && gate) {
    return { ...gate, details: [tellAction(risk.action), note === "pending" ? capital(risk.why) : undefined] };
  }
  if (action) {
    const context = action.target?.context;
    return {
      Icon: MousePointerClick,
      tone: "accent",
      title: tellAction(action),
      details: [context && `In “${context}”`],
    };
  }
  if (outcome && kind === "undo") {
    const title = outcome.undone ? "Undone" : "Could not be undone";
    return { Icon: Undo2, tone: "warn", title, details: [tellAction(outcome.action), capital(outcome.mistake ?? "")] };
  }
  if (outcome) return tellOutcome(outcome);
  if (value) return { Icon: ClipboardCopy, tone: "accent", title: `Copied ${value.name}`, details: [value.text] };
  if (result) {
    const { success, status, reason = "" } = result;
    return { Icon: Flag, tone: success ? "good" : "bad", title: tellEnding(status), details: [capital(reason)] };
  }
  return { Icon: Info, tone: "neutral", title: capital(note ?? kind) };
}

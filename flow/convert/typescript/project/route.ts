// Asks where a message leads and what values it holds, in one request, and acts on the answers.
import type { Models, Question } from "./models.ts";
import type { Run, Turn } from "./run.ts";
import { read, type Field } from "./values.ts";
import { initials, lineage, targets, ways, workflow, type Criteria, type State, type Transition } from "./workflow.ts";

/** Where one region may go. */
type Fork = { leaf: State; offered: Transition[] };

const { wording, threshold } = workflow;
/** A turn tells of the region whose outcome comes last here. */
const interest: Turn["reason"][] = ["stayed", "abstained", "unsure", "moved"];

export async function route(run: Run, models: Models, message: string, replyTo: string): Promise<void> {
  const { conversation, turn } = run;
  const forks = forksOf(run);
  const wants = fieldsAlong(
    run,
    forks.flatMap((fork) => fork.offered),
  ).map((field) => ({
    ...field,
    asked: field.name === run.awaited()?.name,
    known: conversation.values[field.name],
  }));
  const offset = models.utcOffset ?? -new Date(run.now).getTimezoneOffset();
  const reading = read(workflow.patterns, message, replyTo, run.now + offset * 60_000, wants);
  const questions: Question[] = [...forks.map(question), ...reading.questions];
  const { id, when } = place(run);
  const flow = workflow.machine.meta.turnout.name;
  const state = {
    ...(flow && { flow }),
    current_state: { id, ...(when && { description: when }) },
    conversation: conversation.messages,
  };
  const answers = (questions.length > 0 ? await models.decide(state, questions) : []).map((answer, i) => ({
    ...answer,
    sure: answer.choice !== "" && answer.confidence >= questions[i].threshold,
  }));

  let picked = forks.flatMap(({ offered }, i) => {
    const { choice, confidence, sure } = answers[i];
    const reason = choice === "" ? "abstained" : choice === wording.stay_id ? "stayed" : sure ? "moved" : "unsure";
    if (i === 0 || interest.indexOf(reason) > interest.indexOf(turn.reason))
      Object.assign(turn, { reason, choice, confidence });
    return reason === "moved" ? offered.filter((t) => target(t).id === choice) : [];
  });
  const found = reading.values(Object.fromEntries(questions.map((q, i) => [q.id, answers[i]])));
  if (keep(run, found, picked)) picked = []; // whatever the message agreed to, it was not this value
  picked = picked.filter((t) => run.allows(t));

  if (picked.length > 0) return run.step({ take: picked });
  if (turn.collected.length > 0) {
    [turn.reason, conversation.stays] = ["collected", 0];
    confirm(run);
    return run.step({ take: [] });
  }
  conversation.stays++;
  if (forks.length === 0 || turn.reason === "moved") turn.reason = "stayed";
  for (const leaf of run.leaves) {
    const owner = lineage(leaf).find((s) => ways(s, "handoff").some((t) => !run.active.includes(target(t))));
    if (owner && conversation.stays >= (owner.stay?.handoff?.after ?? Infinity)) {
      turn.reason = "handed_off";
      return run.step({ take: ways(owner, "handoff") });
    }
  }
}

/** Describes the active leaves to a model, as if they were one state. */
export function place({ leaves }: Run): Criteria & { id: string } {
  if (leaves.length === 1) return leaves[0];
  const when = leaves.flatMap((leaf) => leaf.when?.match(/\S+/g) ?? []).join(" ");
  return { id: leaves.map((leaf) => leaf.id).join(" + "), when };
}

const target = (t: Transition): State => targets(t)[0];

/** The nearest way to a target hides the others, and one that regions share is offered in the first. */
function forksOf(run: Run): Fork[] {
  const forks: Fork[] = [];
  const { active } = run;
  for (const leaf of run.leaves) {
    const nearest = new Map<State, Transition>();
    for (const source of lineage(leaf)) {
      for (const t of ways(source, "to")) {
        const to = target(t);
        if (!nearest.has(to) && (to === source || source === leaf || !active.includes(to)) && run.allows(t))
          nearest.set(to, t);
      }
    }
    const offered = [...nearest.values()].filter((t) => !forks.some((fork) => fork.offered.includes(t)));
    if (offered.length > 0) forks.push({ leaf, offered });
  }
  return forks;
}

function question({ leaf, offered }: Fork, n: number): Question {
  // Messages about where the conversation already is count as staying.
  const line = lineage(leaf);
  const here = line
    .slice(1)
    .flatMap((s) => ways(s, "to"))
    .filter((t) => line.includes(target(t)) && !offered.some((way) => target(way) === target(t)))
    .map(criteriaOf);
  const examples = [...line.flatMap((s) => s.stay?.examples ?? []), ...here.flatMap((c) => [...c.examples, c.when])];
  const criteria = offered.map((t): [string, string] => [target(t).id, describe(criteriaOf(t))]);
  criteria.push([wording.stay_id, describe({ when: wording.stay, examples })]);
  return {
    id: n === 0 ? "next_state" : `next_state_${n + 1}`,
    instructions: wording.instructions,
    criteria,
    threshold,
  };
}

function criteriaOf(t: Transition): Criteria & { when: string; examples: string[] } {
  const [{ when, examples = [] }, to] = [t.meta.turnout, target(t)];
  if (when?.trim()) return { label: to.label, when: when.trim(), examples };
  return { label: to.label, when: to.when?.trim() ?? "", examples: [...examples, ...(to.examples ?? [])] };
}

function describe({ label, when, examples = [] }: Criteria): string {
  const all = examples.filter((example) => example.trim());
  const n = Math.min(all.length, wording.examples_sent);
  const sample = Array.from({ length: n }, (_, i) => all[Math.floor((i * all.length) / n)]);
  return [label, when, n > 0 && `Examples: ${JSON.stringify(sample)}`].filter(Boolean).join("\n");
}

/** Returns the fields of the active states and of those that the transitions would enter, each name once. */
function fieldsAlong(run: Run, transitions: Transition[]): Field[] {
  const along = run.active;
  for (const t of transitions) {
    const entered = targets(t);
    for (const state of entered) entered.push(...initials(state));
    along.push(...entered.flatMap(lineage));
  }
  const fields = along.flatMap((state) => state.collect ?? []);
  return fields.filter((field, i) => fields.findIndex(({ name }) => name === field.name) === i);
}

/** Notes the values that belong where the conversation is or is going, and reports whether one is a correction. */
function keep(run: Run, found: Record<string, unknown>, picked: Transition[]): boolean {
  const { values } = run.conversation;
  const known = fieldsAlong(run, []).filter(({ name }) => Object.hasOwn(values, name));
  for (const { name } of fieldsAlong(run, picked)) {
    if (!Object.hasOwn(found, name) || found[name] === values[name]) continue;
    values[name] = found[name];
    run.turn.collected.push(name);
  }
  return known.some(({ name }) => run.turn.collected.includes(name));
}

/** Says the reply of each state that the message has completed or corrected, and of its active children. */
function confirm(run: Run): void {
  const changed: (State | undefined)[] = [];
  for (const state of run.active) {
    const touched =
      state.collect?.some(({ name }) => run.turn.collected.includes(name)) || changed.includes(state.parent);
    if (!touched || run.lacking(state)) continue;
    changed.push(state);
    run.say(state.reply);
  }
}

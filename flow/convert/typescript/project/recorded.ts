// Answers kept from an earlier run, so that the suite needs no key.
import { createHash } from "node:crypto";
import type { EntryType } from "@typesafe-ai/sdk";
import type { Answer, Models, Prompt, Question } from "./models.ts";

export interface Recording {
  version: 1;
  models: string[];
  answers: Record<string, Answer>;
  /** Null if replies were said as written. */
  replies: Record<string, string> | null;
}

/** Answers from the recording. What it lacks is asked of source and added or, with no source, an error. */
export function recorded(recording: Recording, source?: Models): Models {
  const { answers, replies } = recording;
  return {
    async decide(state, questions) {
      const missing = questions.filter((question) => !answers[questionKey(state, question)]);
      if (missing.length > 0) {
        const fresh = (await source?.decide(state, missing)) ?? notRecorded(`the answer to ${missing[0].id}`);
        missing.forEach((question, i) => (answers[questionKey(state, question)] = fresh[i]));
      }
      return questions.map((question) => answers[questionKey(state, question)]);
    },
    write: replies
      ? async (prompt) => (replies[promptKey(prompt)] ??= (await source?.write?.(prompt)) ?? notRecorded("the reply"))
      : undefined,
  };
}

function notRecorded(what: string): never {
  throw new Error(`${what} is not recorded: the workflow or the case has changed; run "npm run record"`);
}

const questionKey = (state: EntryType, q: Question): string => key([state, q.id, q.instructions, q.criteria]);
const promptKey = (prompt: Prompt): string => key([prompt.instructions, prompt.messages]);

/** Hashes every text in a value, in order. */
function key(value: unknown): string {
  const hash = createHash("sha256");
  JSON.stringify(value, (_, part: unknown) => {
    if (typeof part === "string" && part !== "") hash.update(`${part}\0`);
    return part;
  });
  return hash.digest("hex").slice(0, 32);
}

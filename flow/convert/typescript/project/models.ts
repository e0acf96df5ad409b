// The models that a workflow asks, and the live ones: Jev for decisions, OpenAI for replies.
import { TypeSafeClient, type EntryType } from "@typesafe-ai/sdk";
import OpenAI from "openai";

export type Message = { role: "user" | "assistant"; content: string };

export interface Question {
  id: string;
  instructions: EntryType;
  /** Each option's id, and when it is the right pick. */
  criteria: [string, string][];
  /** The confidence from which the answer is acted on. */
  threshold: number;
}

/** A model that would not judge the question gives the choice "". */
export interface Answer {
  choice: string;
  confidence: number;
}

export interface Prompt {
  model?: string;
  instructions: string;
  messages: Message[];
}

export interface Models {
  /** Answers each question, in order. */
  decide(state: EntryType, questions: Question[]): Promise<Answer[]>;
  /** Writes a generated reply. Without it, replies are said as written. */
  write?(prompt: Prompt): Promise<string>;
  /** The time in milliseconds; by default, Date.now. */
  now?(): number;
  /** The user's minutes ahead of UTC, which settle what "today" is; by default, this computer's. */
  utcOffset?: number;
}

const defaultWriter = "gpt-5.6-luna";
/** A few paragraphs: more than a chat reply should be. */
const maxReplyTokens = 600;

/** Returns the models that the environment names. */
export function live(client = new TypeSafeClient()): Models {
  let openai: OpenAI | undefined;
  return {
    async decide(state, questions) {
      const asked = questions.map(({ id, instructions, criteria }) => {
        const described = Object.fromEntries(criteria.map(([option, text]) => [option, text || null]));
        return [id, { type: "choice", instructions, criteria: described }] as const;
      });
      const { answers } = await client.systemOne({ state, questions: Object.fromEntries(asked) });
      return questions.map((question) => settle(question, answers?.[question.id]));
    },
    async write({ model = defaultWriter, instructions, messages }) {
      openai ??= new OpenAI();
      const request = { model, instructions, input: messages, max_output_tokens: maxReplyTokens, store: false };
      const response = await openai.responses.create(request);
      if (response.status !== "completed") throw new Error(`the reply is ${response.status}`);
      const parts = response.output.flatMap((item) => (item.type === "message" ? item.content : []));
      return parts.map((part) => (part.type === "output_text" ? part.text : "")).join("");
    },
  };
}

/** Checks an answer, as the SDK does not, and works out its confidence, on which servers disagree. */
function settle(
  { id, criteria }: Question,
  answer?: { choice: string; probabilities?: Record<string, number> },
): Answer {
  const p = answer?.probabilities?.[answer.choice] ?? NaN;
  if (!answer || !criteria.some(([option]) => option === answer.choice) || !(p >= 0 && p <= 1)) {
    throw new Error(`the model's answer to ${id} is not one of its options with a probability`);
  }
  const even = 1 / criteria.length;
  const confidence = even === 1 ? 1 : Math.max(0, (p - even) / (1 - even));
  return { choice: answer.choice, confidence: Math.round(confidence * 1e6) / 1e6 };
}

import { useState } from "react";
import type { Answer, Decision, Question } from "../api/types";
import { Button, Json, Meter, percent } from "../ui";

/** The winner and its nearest rivals. The rest are a click away. */
const LEADERS = 3;

/** Every question of one request, with the model's probabilities. */
export function Vote({ decision: { request, answers } }: { decision: Decision }) {
  const judged = new Map(answers.filter(({ abstained }) => !abstained).map((answer) => [answer.question, answer]));
  const unjudged = request.questions.filter(({ id }) => !judged.has(id));
  return (
    <div className="stack vote">
      {request.questions.map((question) => {
        const answer = judged.get(question.id);
        return answer && <Ballot key={question.id} question={question} answer={answer} />;
      })}
      {unjudged.length > 0 && <p className="muted">The model left unanswered: {unjudged.map(nameOf).join(", ")}.</p>}
      <Json title="The exact request" value={request} />
    </div>
  );
}

const nameOf = ({ id }: Question) => id.replaceAll("_", " ");

function Ballot({ question, answer }: { question: Question; answer: Answer }) {
  const [all, setAll] = useState(false);
  const name = nameOf(question);
  const wording = typeof question.instructions === "string" ? question.instructions : undefined;
  if (question.kind === "noul") {
    return (
      <Chance
        name={`${name}?`}
        hint={wording}
        value={answer.probabilities?.true ?? 0}
        picked={answer.choice === "true"}
      />
    );
  }

  const ranked = Object.entries(answer.probabilities ?? {}).sort(([, a], [, b]) => b - a);
  return (
    <div>
      <p className="muted" title={wording}>
        Which {name}
        {question.subject && ` for “${question.subject}”`}?{question.threshold > 0 && !answer.sure && " Not sure."}
      </p>
      {(all ? ranked : ranked.slice(0, LEADERS)).map(([id, value]) => (
        <Chance key={id} name={optionName(question, id)} value={value} picked={id === answer.choice} />
      ))}
      {ranked.length > LEADERS && (
        <Button compact variant="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `All ${ranked.length} options`}
        </Button>
      )}
    </div>
  );
}

function optionName({ options = [], none }: Question, id: string): string {
  if (id === none) return "None of these";
  const option = options.find((option) => option.id === id);
  return option?.name || (typeof option?.description === "string" ? option.description : id);
}

function Chance({ name, hint, value, picked }: { name: string; hint?: string; value: number; picked: boolean }) {
  return (
    <div className="vote-chance" data-picked={picked || undefined}>
      <span className="truncate" title={hint ?? name}>
        {name}
      </span>
      <Meter label={`Probability of ${name}`} value={value} tone={picked ? "accent" : "neutral"} />
      <span className="number">{percent(value, 1)}</span>
    </div>
  );
}

import type { Answer, Decision, FlowFile, Question, Reason, StoredTurn } from "../api/types";
import { waysFrom } from "./criteria";
import { Options } from "./Options";
import { isValue, questionTitle } from "./outcome";

interface Props {
  file: FlowFile;
  turn: StoredTurn;
  /** Absent while it loads, and if no model was asked. */
  decision?: Decision;
  onRerun: () => Promise<void>;
}

/** A block of options for each question of a turn: one a region, and then the values'. */
export function Questions({ file, turn, decision, onRerun }: Props) {
  const questions = decision?.request.questions ?? [];
  const regions = questions.filter((question) => !isValue(question.id));
  // The turn itself has the answer to a lone region's question, so that block need not wait for the decision.
  const lone = regions.length <= 1 && turn.choice !== "";

  function block(question: Question) {
    const answer = decision?.answers.find((answer) => answer.question === question.id);
    const leaf = isValue(question.id) ? undefined : turn.from.find((id) => offers(file, id, question));
    const title = leaf ? `Options in ${leaf}` : questionTitle(question.id);
    if (!answer?.probabilities || answer.abstained) {
      return (
        <div key={question.id} className="row wrap">
          <h3>{title}</h3>
          <p className="muted small">The model could not judge this.</p>
        </div>
      );
    }
    const { probabilities, choice } = answer;
    const reason = reasonOf(question, answer);
    const from = leaf ? [leaf] : turn.from;
    const weighed = { ...turn, probabilities, choice, reason, from, threshold: question.threshold };
    return <Options key={question.id} {...{ file, title, question, onRerun }} turn={weighed} />;
  }

  return (
    <>
      {lone ? <Options title="Options" {...{ file, turn, onRerun }} question={regions[0]} /> : regions.map(block)}
      {questions.filter(({ id }) => isValue(id)).map(block)}
    </>
  );
}

/** Whether every destination in a question can be reached from a state. */
function offers({ definition }: FlowFile, state: string, { options, none }: Question): boolean {
  const ways = definition ? waysFrom(definition, [state]) : [];
  return options.every(({ id }) => id === none || ways.some(({ target }) => target === id));
}

function reasonOf({ none }: Question, { choice, sure }: Answer): Reason {
  if (choice === none) return "stayed";
  return sure ? "moved" : "unsure";
}

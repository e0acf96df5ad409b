import { useMutation } from "@tanstack/react-query";
import { BookmarkPlus, RotateCw } from "lucide-react";
import { useState } from "react";
import { useReadOnly } from "../api/queries";
import type { FlowFile, StoredTurn } from "../api/types";
import { Button, dollars, duration, Json, Problem } from "../ui";
import { AddExample } from "./AddExample";
import { useFullTurn } from "./api";
import { Comparison } from "./Comparison";
import { Calls, Known } from "./Effects";
import { explanation, headline } from "./outcome";
import { Questions } from "./Questions";

interface Props {
  file: FlowFile;
  turn: StoredTurn;
  /** The same turn as it went before a rerun. */
  before?: StoredTurn;
  onRerun: () => Promise<void>;
}

/** Shows why a turn went where it did. */
export function Inspector({ file, turn, before, onRerun }: Props) {
  const { data: full, error } = useFullTurn(turn);
  const rerun = useMutation({ mutationFn: onRerun });
  const [adding, setAdding] = useState(false);
  const readOnly = useReadOnly();
  const request = full?.decision?.request;
  return (
    <div className="stack try-turn">
      <div className="row wrap">
        <div className="grow try-verdict">
          <h2>
            <span className="muted">Turn {turn.number} · </span>
            {headline(turn)}
          </h2>
          <p className="muted">{explanation(turn)}</p>
        </div>
        {!readOnly && turn.message && (
          <Button icon={BookmarkPlus} onClick={() => setAdding(true)}>
            Add as an example
          </Button>
        )}
        <Button icon={RotateCw} busy={rerun.isPending} onClick={() => rerun.mutate()}>
          Rerun from here
        </Button>
      </div>
      <Problem error={error ?? rerun.error} />
      {before && <Comparison before={before} after={turn} />}
      <Known turn={turn} />
      <Calls calls={turn.actions} />
      <Questions {...{ file, turn, onRerun }} decision={full?.decision} />
      {turn.message && <Facts turn={turn} />}
      <div>
        {request && <Json title="Input" value={request.state} />}
        {request?.questions.map((question, _, { length }) => (
          <Json key={question.id} title={length > 1 ? `Question ${question.id}` : "Question"} value={question} />
        ))}
        {full && <Json title="Raw JSON" value={full} />}
      </div>
      {adding && <AddExample flow={file.name} turn={turn} onClose={() => setAdding(false)} />}
    </div>
  );
}

function Facts({ turn: { provider, model, reply_model, latency_ms, usage } }: { turn: StoredTurn }) {
  const facts = {
    Provider: provider,
    Model: model,
    "Reply by": reply_model,
    Latency: duration(latency_ms),
    Tokens: `${usage.input_tokens.toLocaleString("en")} in, ${usage.output_tokens.toLocaleString("en")} out`,
    Cost: dollars(usage.cost_usd),
  };
  return (
    <dl className="try-facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt className="muted small">{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

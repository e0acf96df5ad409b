import type { Definition } from "../api/types";
import { stateOf } from "../graph/ways";
import { flowPlace } from "../shell/location";
import { Calls, Known } from "../try/Effects";
import { cause, explanation, headline, isValue, pairs, questionTitle } from "../try/outcome";
import { Badge, Button, count, duration, Meter, Notice, percent, Problem } from "../ui";
import type { Played, Result, Weighed } from "./report";

interface Props {
  flow: string;
  definition: Definition;
  result: Result;
  onExpectation?: (turn: number) => void;
}

/** A case turn by turn, as it was recorded. */
export function Trace({ flow, definition, result, onExpectation }: Props) {
  const turns = result.turns ?? [];
  const told = turns.flatMap((turn) => turn.failures ?? []).length;
  const criteria = (state: string) =>
    stateOf(definition, state) ? `#${flowPlace(flow, "define", { state })}` : undefined;
  return (
    <>
      <Calls calls={result.opening?.actions} />
      {turns.map((turn, i) => (
        <article key={i} className="card stack test-turn" aria-label={`Turn ${i + 1}`}>
          <div>
            <p className="muted small">Turn {i + 1}</p>
            <p className="test-message">{turn.wait ? `Wait ${turn.wait}` : cause(turn)}</p>
            {!turn.message && turn.event?.data && <p className="mono muted">{pairs(turn.event.data)}</p>}
            <p className="muted">
              {headline(turn)}. {turn.wait && turn.reason === "stayed" ? "No timer was due." : explanation(turn)}
            </p>
          </div>
          {turn.failures && (
            <Notice
              tone="bad"
              actions={
                onExpectation && (
                  <Button compact onClick={() => onExpectation(i)}>
                    Edit expectation
                  </Button>
                )
              }
            >
              {turn.failures.map((failure) => (
                <p key={failure} className="test-sentence">
                  {failure}
                </p>
              ))}
            </Notice>
          )}
          {[...new Set(turn.options?.map(({ question }) => question))].map((question = "") => (
            <ul key={question} className="plain-list stack">
              {question && <li className="muted small">{questionTitle(question)}</li>}
              {turn.options
                ?.filter((option) => (option.question ?? "") === question)
                .map((option) => (
                  <Option
                    key={option.id}
                    option={option}
                    turn={turn}
                    link={isValue(question) ? undefined : criteria(option.id)}
                  />
                ))}
            </ul>
          ))}
          <Known turn={turn} />
          <Calls calls={turn.actions} />
          {turn.reply && <p className="test-reply">{turn.reply}</p>}
          {turn.provider && (
            <p className="muted small">
              {turn.provider} · {turn.model} · {duration(turn.latency_ms)} ·{" "}
              {count(turn.usage.input_tokens + turn.usage.output_tokens, "token")}
            </p>
          )}
        </article>
      ))}
      {result.failures?.slice(told).map((failure) => (
        <Problem key={failure} error={failure} />
      ))}
      <Problem error={result.error && `Turn ${turns.length + 1} could not be judged: ${result.error}`} />
    </>
  );
}

function Option({ option, turn, link }: { option: Weighed; turn: Played; link?: string }) {
  const { id, probability, when, examples = [], example_count = 0 } = option;
  const picked =
    id === (option.question ? turn.options?.find(({ question }) => question === option.question)?.id : turn.choice);
  const expected = turn.expected?.includes(id);
  const more = example_count - examples.length;
  return (
    <li className="test-option">
      <span className="row">
        {link ? (
          <a className="mono truncate" href={link} aria-label={`Edit the criteria of ${id}`} title="Edit the criteria">
            {id}
          </a>
        ) : (
          <span className="mono truncate">{id}</span>
        )}
        {expected && <Badge tone="good">expected</Badge>}
        {picked && !expected && <Badge tone={turn.astray ? "bad" : "accent"}>picked</Badge>}
      </span>
      <Meter
        label={`Probability of ${id}`}
        value={probability}
        tone={expected ? "good" : !picked ? "neutral" : turn.astray ? "bad" : "accent"}
      />
      <span className="number small">{percent(probability)}</span>
      {(when || examples.length > 0) && (
        <p className="muted small">
          {[when, ...examples.map((text) => `“${text}”`), more > 0 && `${more} more`].filter(Boolean).join(" · ")}
        </p>
      )}
    </li>
  );
}

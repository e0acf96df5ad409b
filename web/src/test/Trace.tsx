import type { Definition } from "../api/types";
import { flowPlace } from "../shell/location";
import { explanation, headline } from "../try/outcome";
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
    definition.states.some(({ id }) => id === state) ? `#${flowPlace(flow, "define", { state })}` : undefined;
  return (
    <>
      {turns.map((turn, i) => (
        <article key={i} className="card stack test-turn" aria-label={`Turn ${i + 1}`}>
          <div>
            <p className="muted small">Turn {i + 1}</p>
            <p className="test-message">{turn.message}</p>
            <p className="muted">
              {headline(turn)}. {explanation(turn)}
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
          <ul className="plain-list stack">
            {turn.options?.map((option) => (
              <Option key={option.id} option={option} turn={turn} link={criteria(option.id)} />
            ))}
          </ul>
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
  const picked = id === turn.choice;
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

import { ChevronDown, ChevronRight } from "lucide-react";
import { useState } from "react";
import { ChangeBadge, Verdict } from "../test/Verdict";
import { Badge, Button, dollars } from "../ui";
import { resultsOf } from "./api";
import { Attempts, Script } from "./CaseDetail";
import type { Case, CaseResult, Suite, SuiteRunDetail } from "./types";

interface Props {
  suite: Suite;
  run?: SuiteRunDetail;
  chosen: string[];
  onChoose: (names: string[]) => void;
}

/** The suite's cases, each with how it went in the run on show. */
export function CaseTable({ suite: { cases }, run, chosen, onChoose }: Props) {
  const [query, setQuery] = useState("");
  const results = new Map(resultsOf(run).map((result) => [result.name, result]));
  const written = new Map(cases.map((c) => [c.name, c]));
  // A past run can have cases that the file no longer has.
  const names = [...new Set([...written.keys(), ...results.keys()])];
  if (names.length === 0) return null;

  const matches = (text: string) => text.toLowerCase().includes(query.trim().toLowerCase());
  const listed = names.filter((name) => matches(name) || written.get(name)?.tags?.some(matches));
  const runnable = listed.filter((name) => written.has(name));
  const unpassed = runnable.filter((name) => results.get(name)?.passed === false);
  const all = runnable.length > 0 && runnable.every((name) => chosen.includes(name));
  return (
    <section className="card suite-cases" aria-label="Cases">
      <div className="row wrap suite-filter">
        <input
          type="search"
          aria-label="Find cases"
          placeholder="Find by name or tag"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        {unpassed.length > 0 && (
          <Button compact onClick={() => onChoose(unpassed)}>
            Choose the {unpassed.length} that did not pass
          </Button>
        )}
      </div>
      <table>
        <thead>
          <tr>
            <th className="suite-pick">
              <input
                type="checkbox"
                aria-label="Choose all that are listed"
                checked={all}
                onChange={() => onChoose(all ? [] : runnable)}
              />
            </th>
            <th>Case</th>
            <th className="suite-verdict">Result</th>
            {["Steps", "Seconds", "Calls", "Cost"].map((title) => (
              <th key={title} className="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        {listed.map((name) => (
          <CaseRow
            key={name}
            {...{ name, run }}
            written={written.get(name)}
            result={results.get(name)}
            chosen={chosen.includes(name)}
            onChoose={(on) => onChoose(on ? [...chosen, name] : chosen.filter((other) => other !== name))}
          />
        ))}
        {run?.report?.sign_ins?.map((result) => (
          <CaseRow key={result.name} name={`Sign-in: ${result.name}`} {...{ run, result }} />
        ))}
      </table>
      {listed.length === 0 && <p className="muted suite-filter">No case matches.</p>}
    </section>
  );
}

interface RowProps {
  name: string;
  written?: Case;
  result?: CaseResult;
  run?: SuiteRunDetail;
  chosen?: boolean;
  onChoose?: (chosen: boolean) => void;
}

function CaseRow({ name, written, result, run, chosen, onChoose }: RowProps) {
  const [open, setOpen] = useState(false);
  const trouble = result?.error ?? result?.failure;
  const figures = result
    ? [result.steps, result.seconds.toFixed(1), result.usage.calls, dollars(result.usage.cost_usd)]
    : ["", "", "", ""];
  return (
    <tbody>
      <tr>
        <td className="suite-pick">
          {written && (
            <input
              type="checkbox"
              aria-label={`Choose ${name}`}
              checked={chosen}
              onChange={(event) => onChoose?.(event.target.checked)}
            />
          )}
        </td>
        <td>
          <div className="row wrap suite-case">
            <button type="button" className="row" aria-expanded={open} onClick={() => setOpen(!open)}>
              {open ? <ChevronDown /> : <ChevronRight />}
              {name}
            </button>
            {written?.tags?.map((tag) => (
              <Badge key={tag}>{tag}</Badge>
            ))}
            {result?.healed && <Badge tone="accent">Healed</Badge>}
            {result?.flaky && <Badge tone="warn">Flaky</Badge>}
            <ChangeBadge change={result?.change} />
          </div>
          {trouble && !open && <p className="muted small suite-trouble">{trouble}</p>}
        </td>
        <td className="suite-verdict">
          <Verdict result={result} worded />
        </td>
        {figures.map((figure, i) => (
          <td key={i} className="number">
            {figure}
          </td>
        ))}
      </tr>
      {open && (
        <tr>
          <td colSpan={7} className="suite-detail">
            <div className="stack">
              {run && result && <Attempts key={run.id} run={run} attempts={result.attempts} />}
              {written && <Script written={written} open={!result} />}
            </div>
          </td>
        </tr>
      )}
    </tbody>
  );
}

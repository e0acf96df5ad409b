import { Film } from "lucide-react";
import { useState } from "react";
import { splitChecks } from "../browser/checks";
import { runAddress } from "../browser/runs";
import { Verdict } from "../test/Verdict";
import { count, duration, Notice } from "../ui";
import { attemptPlace } from "./api";
import type { Attempt, Case, SuiteRunDetail } from "./types";

const courses = { fresh: "With no recording", replayed: "From its recording", healed: "Left its recording" };

/** One attempt at a time, beginning with the one that has most to tell. */
export function Attempts({ run, attempts }: { run: SuiteRunDetail; attempts: Attempt[] }) {
  const [picked, setPicked] = useState<number>();
  const telling = [
    attempts.findIndex(({ passed }) => !passed),
    attempts.findIndex(({ course }) => course === "healed"),
  ];
  const index = picked ?? telling.find((i) => i >= 0) ?? 0;
  const attempt = attempts[index];
  if (!attempt) return null;
  const { failure, error, course, difference, trace, steps, seconds, usage, screenshot } = attempt;
  const log = run.logs[attempt.log ?? ""];
  return (
    <>
      {attempts.length > 1 && (
        <div className="row wrap" role="group" aria-label="Attempts">
          {attempts.map((each, i) => (
            <button
              key={i}
              type="button"
              className="button compact"
              aria-pressed={i === index}
              onClick={() => setPicked(i)}
            >
              <Verdict result={each} />
              Repeat {each.repeat}
              {each.retry > 0 && `, retry ${each.retry}`}
            </button>
          ))}
        </div>
      )}
      <div className="row wrap">
        <span className="grow muted suite-title">
          {[steps > 0 && courses[course], count(steps, "step"), duration(seconds * 1000), count(usage.calls, "call")]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {log && (
          <a className="button compact" href={`#${attemptPlace(run.suite, log)}`}>
            <Film />
            Open in the viewer
          </a>
        )}
      </div>
      {failure && <Notice tone="bad">{failure}</Notice>}
      {error && <Notice tone="warn">The case could not be judged: {error}</Notice>}
      <div className="suite-evidence">
        <div className="stack">
          {difference && <Difference lines={difference} />}
          {!!trace?.length && (
            <div>
              <h3>Trace</h3>
              <ol className="suite-lines">
                {trace.map((line, i) => (
                  <li key={i}>{line}</li>
                ))}
              </ol>
            </div>
          )}
        </div>
        {log && screenshot && (
          <a href={runAddress(log, "screen")} target="_blank">
            <img alt="The page when the case ended" src={runAddress(log, "screen")} />
          </a>
        )}
      </div>
    </>
  );
}

function Difference({ lines }: { lines: string[] }) {
  const tones: Record<string, string> = { "-": "tone-bad", "+": "tone-good" };
  return (
    <div>
      <h3>Recorded (−) and taken (+)</h3>
      <ul className="plain-list mono suite-difference">
        {lines.map((line, i) => (
          <li key={i} className={tones[line.charAt(0)]}>
            {line}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** A case as its file has it now. */
export function Script({
  written: { line, role, start, task, steps = [], expect },
  open,
}: {
  written: Case;
  open: boolean;
}) {
  const lines = [
    role && `Sign in as ${role}`,
    start && `Open ${start}`,
    ...[...steps, { do: task, expect }].flatMap((step) => [
      step.do,
      ...splitChecks(step.expect).map(({ wording }) => `✓ ${wording}`),
    ]),
  ];
  return (
    <details className="suite-script" open={open}>
      <summary>As written, on line {line}</summary>
      <ol className="suite-lines">{lines.map((text, i) => text && <li key={i}>{text}</li>)}</ol>
    </details>
  );
}

import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { ANY } from "../graph/ways";
import { count } from "../ui";
import { useEditing } from "./editing";
import type { FlowProblem } from "./useProblems";

export const Problems = memo(function Problems({ problems }: { problems: FlowProblem[] }) {
  const { select } = useEditing();
  return (
    <section className="define-problems" aria-label="Problems">
      <p className="row small muted" role="status">
        {problems.length === 0 && <CircleCheck className="define-good" />}
        {problems.length ? count(problems.length, "problem") : "No problems found"}
      </p>
      <ul className="plain-list">
        {problems.map(({ state, message, fatal }, i) => (
          <li key={i}>
            <button type="button" className="define-item small" onClick={() => select(state ?? ANY)}>
              {fatal ? <CircleAlert className="define-bad" /> : <TriangleAlert className="define-warn" />}
              {message}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
});

import { useQueries, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Run } from "../api/types";
import type { Change, Result, RunDetail } from "./report";
import { hasOutcomes, isRerun, previous, runQuery } from "./runs";

/** How a case went, and where its trace is. */
export interface Outcome {
  result: Result;
  run: string;
  index: number;
}

/** Stands for a baseline when the user wants no comparison. */
export const NO_BASELINE = "none";

/**
 * The run on show and each case's outcome, by name. By default it is the latest run against the one before, and the
 * cases that were run alone around it count too. Once the user names a run or a baseline, only those two do.
 */
export function useOutcomes(all: Run[], pinned?: string, against?: string) {
  const runs = all.filter(hasOutcomes);
  const id = pinned ?? runs.find((run) => !isRerun(run))?.id;
  const listed = runs.find((run) => run.id === id);
  const baseline = against === NO_BASELINE ? undefined : (against ?? (listed && previous(listed, runs)?.id));
  const shown = useQuery({
    ...runQuery(id ?? "", baseline),
    enabled: id !== undefined,
    placeholderData: (old) => (old?.id === id ? old : undefined),
  });

  const place = (id?: string) => (id ? runs.findIndex((run) => run.id === id) : runs.length);
  const considered = pinned || against ? [] : runs;
  const before = useReruns(considered.slice(place(id), place(baseline)));
  const since = useReruns(considered.slice(0, place(id)));
  const outcomes = useMemo(() => merge(before, shown.data, since), [before, shown.data, since]);

  return {
    // The list of runs is the one that hears of what has gone stale.
    run: shown.data && { ...shown.data, stale: listed?.stale ?? shown.data.stale },
    loading: shown.isLoading,
    error: shown.error,
    baseline,
    reruns: new Set(since.map(({ result }) => result.name)).size,
    outcomes,
  };
}

const outcomesOf = (run?: RunDetail): Outcome[] =>
  run?.report?.cases.map((result, index) => ({ result, run: run.id, index })) ?? [];

const oldestFirst = (queries: UseQueryResult<RunDetail>[]) => queries.flatMap(({ data }) => outcomesOf(data)).reverse();

function useReruns(runs: Run[]): Outcome[] {
  return useQueries({ queries: runs.filter(isRerun).map(({ id }) => runQuery(id)), combine: oldestFirst });
}

/** Lays the outcomes of cases that were run alone under and over a run's. */
function merge(before: Outcome[], run: RunDetail | undefined, since: Outcome[]): Map<string, Outcome> {
  const earlier = new Map(before.map((outcome) => [outcome.result.name, outcome]));
  const latest = new Map<string, Outcome>();
  for (const outcome of [...outcomesOf(run), ...since]) {
    const { name, change = "new" } = outcome.result;
    const last = change === "new" && (latest.get(name) ?? earlier.get(name));
    const result = last ? { ...outcome.result, change: compare(last.result, outcome.result) } : outcome.result;
    latest.set(name, { ...outcome, result });
  }
  return latest;
}

/** Labels one case by the server's rules, which it applies only between two runs. */
function compare(last: Result, now: Result): Change {
  if (now.error) return "error";
  if (now.digest !== last.digest) return "changed-test";
  if (last.error) return "unknown";
  if (now.passed) return last.passed ? "still-passing" : "fixed";
  return last.passed ? "regressed" : "still-failing";
}

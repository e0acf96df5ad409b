import { useQueries, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Run } from "../api/types";
import type { Result, RunDetail } from "./report";
import { hasOutcomes, isRerun, previous, runQuery } from "./runs";

/** How a case went, and where its trace is. */
export interface Outcome {
  result: Result;
  run: string;
  index: number;
}

/** Stands for a baseline when the user wants no comparison. */
export const NO_BASELINE = "none";

const loaded = (results: UseQueryResult<RunDetail>[]) => results.flatMap(({ data }) => data ?? []);

/**
 * The run on show and each case's outcome, by name. Unless a run is pinned it is the latest, and a case that has been
 * run alone since shows that newer outcome.
 */
export function useOutcomes(all: Run[], pinned?: string, against?: string) {
  const runs = all.filter(hasOutcomes);
  const latest = runs.find((run) => !isRerun(run));
  const id = pinned ?? latest?.id;
  const listed = runs.find((run) => run.id === id);
  const chosen = against === NO_BASELINE ? undefined : against;
  const baseline = against ? chosen : listed && previous(listed, runs)?.id;
  const shown = useQuery({
    ...runQuery(id ?? "", baseline),
    enabled: id !== undefined,
    placeholderData: (old) => (old?.id === id ? old : undefined),
  });

  // A case that ran alone is compared with the last time that it ran, which only the reports can tell.
  const since = pinned ? [] : runs.slice(0, latest && runs.indexOf(latest));
  const alone = useQueries({ queries: since.map((run) => runQuery(run.id)), combine: loaded });
  const subject = (run: RunDetail) => run.report?.cases[0]?.name;
  const reruns = useQueries({
    queries: alone.flatMap((run, i) => {
      const same = alone.filter((other) => subject(other) === subject(run));
      return same[0] === alone[i] ? [runQuery(run.id, against ? chosen : (same[1]?.id ?? id))] : [];
    }),
    combine: loaded,
  });

  const outcomes = useMemo(() => {
    const byName = new Map<string, Outcome>();
    for (const run of [shown.data, ...reruns]) {
      run?.report?.cases.forEach((result, index) => byName.set(result.name, { result, run: run.id, index }));
    }
    return byName;
  }, [shown.data, reruns]);

  return {
    // The list of runs is the one that hears of what has gone stale.
    run: shown.data && { ...shown.data, stale: listed?.stale ?? shown.data.stale },
    loading: shown.isLoading,
    error: shown.error,
    baseline,
    reruns: reruns.length,
    outcomes,
  };
}

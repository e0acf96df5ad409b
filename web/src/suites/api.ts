import { useQuery } from "@tanstack/react-query";
import { get, path } from "../api/client";
import { useGet, usePages } from "../api/queries";
import type { List } from "../api/types";
import type { CaseResult, Suite, SuiteRun, SuiteRunDetail } from "./types";

/** The stream's last notice can arrive during the first fetch, which would then stand as "running" for good. */
const RECHECK_MS = 2000;

export const suitePlace = (file: string, run?: string) => path`/suites/${file}` + (run ? path`?run=${run}` : "");

/** The place of one of a run's attempts, in the viewer. */
export const attemptPlace = (file: string, id: string) => path`/browser/${id}?suite=${file}`;

export const useSuites = () => useGet<List<Suite>>(["suites"], "/suites");
export const useSuite = (file: string) => useGet<Suite>(["suites", file], path`/suites/${file}`);
export const useSuiteRuns = (file: string) => usePages<SuiteRun>("suite-runs", { suite: file });

export function useSuiteRun(id?: string) {
  return useQuery({
    queryKey: ["suite-run", id],
    queryFn: ({ signal }) => get<SuiteRunDetail>(path`/suite-runs/${id ?? ""}`, { signal }),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => state.data?.status === "running" && RECHECK_MS,
  });
}

/** A run's results: those of its report, or until it has one, each case as its latest attempt went. */
export function resultsOf(run?: SuiteRunDetail): CaseResult[] {
  if (!run || run.report) return run?.report?.cases ?? [];
  const results = new Map<string, CaseResult>();
  for (const { case: name, attempt } of run.attempts) {
    const attempts = [...(results.get(name)?.attempts ?? []), attempt];
    const flaky = attempts.some(({ passed }) => passed !== attempt.passed);
    results.set(name, { ...attempt, name, attempts, flaky, healed: attempt.passed && attempt.course === "healed" });
  }
  return [...results.values()];
}

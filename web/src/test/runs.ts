import { useInfiniteQuery } from "@tanstack/react-query";
import { get, path } from "../api/client";
import type { List, Run } from "../api/types";
import type { RunDetail } from "./report";

export const isActive = (run: Run) => run.status === "queued" || run.status === "running";

/** Whether a run is a test that is over and has outcomes to show. */
export const hasOutcomes = (run: Run) =>
  run.kind === "test" && !isActive(run) && run.passed + run.failed + run.errors > 0;

/** Whether a run tried just one case of several. */
export const isRerun = (run: Run) => run.partial && run.total === 1;

/** The query for a run's report, with its cases labelled against a baseline. */
export function runQuery(id: string, baseline?: string) {
  const address = baseline ? path`/runs/${id}?baseline=${baseline}` : path`/runs/${id}`;
  return {
    queryKey: ["run", id, { baseline }],
    queryFn: ({ signal }: { signal: AbortSignal }) => get<RunDetail>(address, { signal }),
    staleTime: Infinity, // a finished run never changes
  };
}

/** Every run of a flow, newest first, a page at a time. */
export function useRunPages(flow: string) {
  return useInfiniteQuery({
    queryKey: ["runs", flow, "pages"],
    queryFn: ({ pageParam, signal }) => get<List<Run>>(path`/runs?flow=${flow}&cursor=${pageParam}`, { signal }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next || undefined,
  });
}

/** The last whole run before this one, on the same provider if there is such. */
export function previous(run: Run, runs: Run[]): Run | undefined {
  const earlier = runs.slice(runs.findIndex(({ id }) => id === run.id) + 1);
  const whole = earlier.filter((other) => other.status === "done" && !other.partial);
  return whole.find((other) => other.provider === run.provider) ?? whole[0];
}

export const when = (run: Run) =>
  new Date(run.created_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

const subjects = { flow: "the flow", threshold: "the threshold", cases: "the cases", model: "the model" };

/** "the flow and the cases". */
export const changes = (stale: Run["stale"]) => new Intl.ListFormat("en").format(stale.map((what) => subjects[what]));

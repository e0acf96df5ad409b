import { QueryCache, QueryClient, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { ApiError, get, path } from "./client";
import type { BrowserRun } from "../browser/types";
import type { CasesFile, FlowFile, FlowSummary, List, Provider, Run, Status } from "./types";

export const queries: QueryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError(error, query) {
      // A server that was restarted has a new token, which brings back the unlock screen.
      if (error instanceof ApiError && error.status === 401 && query.queryKey[0] !== "status") void refresh("status");
    },
  }),
});

/** Fetches again every query whose key starts with the given parts. */
export const refresh = (...key: unknown[]) => queries.invalidateQueries({ queryKey: key });

/** A query for one address. The stream keeps the keys flows, flow, cases, runs, run, status and providers fresh. */
export function useGet<T>(key: unknown[], address: string, enabled = true) {
  return useQuery({ queryKey: key, queryFn: ({ signal }) => get<T>(address, { signal }), enabled });
}

/** A list that grows by a page at a time. Filters that are not set are left out. */
export function usePages<T>(list: string, filters: Record<string, string | undefined> = {}) {
  const query = useInfiniteQuery({
    queryKey: [list, filters],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor, signal }) => {
      const params = Object.entries({ ...filters, cursor }).filter((pair): pair is [string, string] => !!pair[1]);
      return get<List<T>>(`/${list}?${new URLSearchParams(params)}`, { signal });
    },
    getNextPageParam: (page) => page.next || undefined,
  });
  return { ...query, items: query.data?.pages.flatMap((page) => page.items) };
}

export type Pages<T> = ReturnType<typeof usePages<T>>;

export const useStatus = () => useGet<Status>(["status"], "/status");
export const useProviders = () => useGet<List<Provider>>(["providers"], "/providers");
export const useFlows = () => useGet<List<FlowSummary>>(["flows"], "/flows");
export const useFlow = (name: string) => useGet<FlowFile>(["flow", name], path`/flows/${name}`);
export const useCases = (name: string) => useGet<CasesFile>(["cases", name], path`/flows/${name}/cases`);
export const useRuns = (name: string) => useGet<List<Run>>(["runs", name], path`/runs?flow=${name}`);
export const useBrowserRuns = () => usePages<BrowserRun>("browser/runs");
export const useReadOnly = () => useStatus().data?.read_only ?? false;

/** Listens to the server, and fetches again whatever it says has changed. */
export function useLiveUpdates() {
  useEffect(() => {
    const stream = new EventSource("/api/stream");
    const on = <T>(kind: string, handle: (data: T) => void) =>
      stream.addEventListener(kind, (event) => handle(JSON.parse(event.data)));

    let opened = false;
    stream.onopen = () => {
      if (opened) void refresh(); // anything may have happened meanwhile
      opened = true;
    };
    on<{ name: string; revision: string; cases_revision: string }>("flow", ({ name, revision, cases_revision }) => {
      if (queries.getQueryData<FlowFile>(["flow", name])?.revision !== revision) void refresh("flow", name);
      if (queries.getQueryData<CasesFile>(["cases", name])?.revision !== cases_revision) void refresh("cases", name);
      void refresh("flows");
      void refresh("runs", name);
    });
    on<Run>("run", (run) => {
      const known = queries.getQueryData<List<Run>>(["runs", run.flow]);
      if (run.status === "running" && known?.items.some(({ id }) => id === run.id)) {
        const items = known.items.map((old) => (old.id === run.id ? run : old));
        queries.setQueryData(["runs", run.flow], { ...known, items });
      } else {
        void refresh("runs", run.flow);
        void refresh("run", run.id);
      }
    });
    on("browser_run", () => void refresh("browser/runs"));
    on<{ id: string; status: string }>("suite_run", ({ id, status }) => {
      void refresh("suite-run", id);
      void refresh("suite-runs");
      if (status !== "running") void refresh("suites");
    });
    on("suite", () => void refresh("suites"));
    on("status", () => ["status", "providers", "runs"].forEach((key) => void refresh(key)));
    return () => stream.close();
  }, []);
}

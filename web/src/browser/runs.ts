import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { get, path, post } from "../api/client";
import { refresh } from "../api/queries";
import { navigate } from "../shell/location";
import type { BrowserRun, Entry, Spec } from "./types";

export const runPlace = (id: string) => path`/browser/${id}`;

/** The address of something of a run's, for an image, a stream or a download. */
export const runAddress = (id: string, part: string) => path`/api/browser/runs/${id}/` + part;

export const titleOf = ({ title, task }: BrowserRun) => title || task || "Untitled run";

export function openRun({ id }: BrowserRun) {
  void refresh("browser/runs");
  navigate(runPlace(id));
}

export const startRun = (spec: Spec) => post<BrowserRun>("/browser/runs", spec);

/** Starts a run, and goes to watch it. */
export const useStart = () => useMutation({ mutationFn: startRun, onSuccess: openRun });

interface Watched {
  run?: BrowserRun;
  entries: Entry[];
  /** Counts the screencast's frames. */
  screen?: number;
  error?: Error;
}

/** A long log arrives as thousands of messages at once, which are drawn together. */
const GATHER_MS = 30;

/** Follows a run from its first entry, whether it is under way or long over. */
export function useWatched(id: string): Watched {
  const [watched, setWatched] = useState<Watched>({ entries: [] });
  useEffect(() => {
    const stream = new EventSource(runAddress(id, "stream"));
    const latest: Watched = { entries: [] };
    let timer: number | undefined;
    function update(change: Partial<Watched>) {
      Object.assign(latest, { error: undefined }, change);
      timer ??= window.setTimeout(() => {
        timer = undefined;
        setWatched({ ...latest, entries: [...latest.entries] });
      }, GATHER_MS);
    }

    stream.addEventListener("entry", ({ data }) => {
      latest.entries.push(JSON.parse(data));
      update({});
    });
    stream.addEventListener("screen", ({ data }) => update({ screen: JSON.parse(data).n }));
    stream.addEventListener("run", ({ data }) => {
      const run: BrowserRun = JSON.parse(data);
      if (run.status !== "running") stream.close();
      update({ run });
    });
    // A stream does not say why it broke, but a plain request does.
    stream.onerror = () =>
      get(path`/browser/runs/${id}`).then(
        () =>
          stream.readyState === stream.CLOSED &&
          update({ error: new Error("The connection was lost. Reload the page.") }),
        (error: Error) => update({ error }),
      );
    return () => {
      stream.close();
      clearTimeout(timer);
    };
  }, [id]);
  return watched;
}

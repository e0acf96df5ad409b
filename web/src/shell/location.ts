// The studio's place is in the address's hash, query included: #/flows/support/define?state=refund.
import { useSyncExternalStore } from "react";

function subscribe(notify: () => void) {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

const useHash = () => useSyncExternalStore(subscribe, () => location.hash.slice(1) || "/");

/** Goes to a place, given without the "#". */
export function navigate(to: string, { replace = false } = {}) {
  if (replace) location.replace(`#${to}`);
  else location.hash = to;
}

/** The parts of the current path: ["flows", "support", "define"]. */
export function usePlace(): string[] {
  const [path = ""] = useHash().split("?");
  return path.split("/").filter(Boolean).map(decodeURIComponent);
}

/** One parameter of the current place, and a way to set or clear it. */
export function useParam(name: string): [string | undefined, (value: string | undefined) => void] {
  const value = new URLSearchParams(useHash().split("?")[1]).get(name) ?? undefined;
  return [value, (next) => setParam(name, next)];
}

function setParam(name: string, value: string | undefined) {
  const [path = "", query] = location.hash.slice(1).split("?");
  const params = new URLSearchParams(query);
  if (value === undefined) params.delete(name);
  else params.set(name, value);
  navigate(params.size ? `${path}?${params}` : path, { replace: true });
}

/** The place of one of a flow's tabs. Put "#" before it in a link. */
export function flowPlace(flow: string, tab: "define" | "try" | "test" | "use", params: Record<string, string> = {}) {
  const query = new URLSearchParams(params);
  return `/flows/${encodeURIComponent(flow)}/${tab}${query.size ? `?${query}` : ""}`;
}

import { useEffect } from "react";
import { queries } from "../api/queries";
import type { Conversation } from "../api/types";
import { flowPlace, navigate } from "../shell/location";

/** The conversation that was last open, by flow. */
const lastOpen = new Map<string, string | undefined>();

/** Reopens the studio's conversation on coming back from another tab, unless the address names one. */
export function useResume(flow: string, id: string | undefined) {
  useEffect(() => {
    // A deleted conversation is no longer among the queries.
    const last = queries.getQueryData<Conversation>(["conversation", lastOpen.get(flow)]);
    if (last?.source === "studio" && !location.hash.includes("?")) {
      navigate(flowPlace(flow, "try", { conversation: last.id }), { replace: true });
    }
  }, [flow]);
  useEffect(() => void lastOpen.set(flow, id), [flow, id]);
}

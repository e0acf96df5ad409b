import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { path, post } from "../api/client";
import { refresh } from "../api/queries";
import type { Signal } from "../api/types";
import { begin } from "./api";

interface Attempt {
  id: string;
  input: string;
  key: string;
}

// crypto.randomUUID is missing where the studio is served over plain HTTP from another machine.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Sends messages and events to conversation id. Without one, the first begins it, and onBegin is told. */
export function useSend(flow: string, id: string | undefined, onBegin: (id: string) => void) {
  const request = useRef<AbortController>(undefined);
  // A turn that failed or was cancelled may have been taken all the same, so its retry keeps its key.
  const unanswered = useRef<Attempt>(undefined);

  const mutation = useMutation({
    async mutationFn(sent: string | Signal) {
      const { signal } = (request.current = new AbortController());
      const to = id ?? (await begin(flow)).id;
      signal.throwIfAborted();
      if (!id) onBegin(to);

      const [route, body] = typeof sent === "string" ? ["messages", { text: sent }] : ["events", sent];
      const input = JSON.stringify(body);
      const last = unanswered.current;
      const key = last?.id === to && last.input === input ? last.key : newKey();
      unanswered.current = { id: to, input, key };
      try {
        await post(path`/conversations/${to}/${route}`, body, { signal, headers: { "Idempotency-Key": key } });
        unanswered.current = undefined;
      } finally {
        void refresh("conversations");
        await refresh("conversation", to);
      }
    },
  });

  return {
    send: mutation.mutate,
    signal: (event: Signal) => mutation.mutateAsync(event),
    /** The message or event on its way. */
    pending: mutation.isPending ? mutation.variables : undefined,
    /** Why a message failed. An event's error goes to whoever sent it. */
    error: mutation.error?.name === "AbortError" || typeof mutation.variables !== "string" ? null : mutation.error,
    cancel: () => request.current?.abort(),
  };
}

export type Sender = ReturnType<typeof useSend>;

import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { path, post } from "../api/client";
import { refresh } from "../api/queries";
import { begin } from "./api";

interface Attempt {
  id: string;
  text: string;
  key: string;
}

// crypto.randomUUID is missing where the studio is served over plain HTTP from another machine.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Sends messages to conversation id. Without one, the first message begins it, and onBegin is told. */
export function useSend(flow: string, id: string | undefined, onBegin: (id: string) => void) {
  const request = useRef<AbortController>(undefined);
  // A turn that failed or was cancelled may have been taken all the same, so its retry keeps its key.
  const unanswered = useRef<Attempt>(undefined);

  const mutation = useMutation({
    async mutationFn(text: string) {
      const { signal } = (request.current = new AbortController());
      const to = id ?? (await begin(flow)).id;
      signal.throwIfAborted();
      if (!id) onBegin(to);

      const last = unanswered.current;
      const key = last?.id === to && last.text === text ? last.key : newKey();
      unanswered.current = { id: to, text, key };
      try {
        await post(path`/conversations/${to}/messages`, { text }, { signal, headers: { "Idempotency-Key": key } });
        unanswered.current = undefined;
      } finally {
        void refresh("conversations");
        await refresh("conversation", to);
      }
    },
  });

  return {
    send: mutation.mutate,
    /** The message on its way. */
    pending: mutation.isPending ? mutation.variables : undefined,
    error: mutation.error?.name === "AbortError" ? null : mutation.error,
    cancel: () => request.current?.abort(),
  };
}

export type Sender = ReturnType<typeof useSend>;

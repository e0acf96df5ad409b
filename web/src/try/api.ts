// Conversations as the server keeps them, for the Try tab and the history pages.
import { useEffect } from "react";
import { get, path, post } from "../api/client";
import { queries, refresh, useGet } from "../api/queries";
import type { Conversation, Definition, StoredTurn, Values } from "../api/types";
import { download } from "../ui";

export const useConversation = (id = "") =>
  useGet<Conversation>(["conversation", id], path`/conversations/${id}`, id !== "");

/** Fetches a conversation again as its timers fire. A browser has few connections, so it listens only while one runs. */
export function useTimedTurns(conversation: Conversation | undefined) {
  const id = conversation?.due ? conversation.id : undefined;
  useEffect(() => {
    if (!id) return;
    const stream = new EventSource(path`/api/conversations/${id}/stream`);
    // A timer may fire before the stream opens.
    for (const kind of ["open", "turn"]) stream.addEventListener(kind, () => void refresh("conversation", id));
    return () => stream.close();
  }, [id]);
}

/** The version of the flow that a conversation is pinned to. */
export function usePinned(conversation: Conversation | undefined): Definition | undefined {
  const { id = "", flow_version, current = true } = conversation ?? {};
  const pinned = useGet<{ definition: Definition }>(
    ["pinned", flow_version],
    path`/conversations/${id}/flow`,
    !current,
  );
  return pinned.data?.definition;
}

const turnAddress = (turn: StoredTurn) => path`/conversations/${turn.conversation}/turns/${turn.number}`;

/** A turn with its decision, which a conversation leaves out. */
export const useFullTurn = (turn: StoredTurn) =>
  useGet<StoredTurn>(["turn", turn.conversation, turn.number], turnAddress(turn));

function keep(conversation: Conversation): Conversation {
  queries.setQueryData(["conversation", conversation.id], conversation);
  void refresh("conversations");
  return conversation;
}

export const begin = async (flow: string, data?: Values) =>
  keep(await post<Conversation>(path`/flows/${flow}/conversations`, { source: "studio", data }));

/** Returns a new conversation on the current flow, in which the turns from number on were sent again. */
export const rerun = async (id: string, number: number) =>
  keep(await post<Conversation>(path`/conversations/${id}/rerun`, { from: number }));

export async function move(id: string, state?: string) {
  await post(path`/conversations/${id}/move`, { state });
  await refresh("conversation", id);
}

export async function dismiss(turn: StoredTurn) {
  await post(`${turnAddress(turn)}/dismiss`);
  await refresh("review");
}

/** Downloads a conversation with every decision, and the flow that it is pinned to. */
export async function exportConversation(conversation: Conversation) {
  const { definition } = await get<{ definition: Definition }>(path`/conversations/${conversation.id}/flow`);
  const turns: StoredTurn[] = [];
  for (const turn of conversation.turns ?? []) turns.push(await get<StoredTurn>(turnAddress(turn)));
  const text = JSON.stringify({ version: 1, ...conversation, turns, definition }, null, 2);
  const address = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  download(address, `${conversation.flow}-${conversation.id}.json`);
  URL.revokeObjectURL(address);
}

import { useEffect, useRef, useState } from "react";
import { get, path } from "../api/client";
import type { Inspection } from "./types";

/** The soonest that one inspection follows another, however fast the mission is played. */
const INSPECTION_MS = 250;

/** A drone's decision in a round. Its decision before that stands in until it has come. */
export function useInspection(flight: string, track: number, drone: number, round: number | undefined) {
  const subject = path`/lab/flights/${flight}/tracks/${track}/drones/${drone}`;
  const wanted = round === undefined ? undefined : `${subject}/rounds/${round}`;
  const [last, setLast] = useState<{ subject: string; address: string; inspection?: Inspection; error?: Error }>();
  const busy = useRef(false);
  const askedAt = useRef(-Infinity);
  useEffect(() => {
    if (!wanted || wanted === last?.address || busy.current) return;
    async function ask(address: string) {
      busy.current = true;
      askedAt.current = performance.now();
      const answer = await get<Inspection>(address).then(
        (inspection) => ({ inspection }),
        (error: Error) => ({ error }),
      );
      busy.current = false;
      setLast({ subject, address, ...answer });
    }
    const rest = last?.subject === subject ? askedAt.current + INSPECTION_MS - performance.now() : 0;
    const timer = setTimeout(() => void ask(wanted), rest);
    return () => clearTimeout(timer);
  }, [subject, wanted, last]);
  return wanted && last?.subject === subject ? last : undefined;
}

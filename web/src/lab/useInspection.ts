import { useEffect, useRef, useState } from "react";
import { get, path } from "../api/client";
import type { Inspection } from "./types";

/** The soonest that one inspection follows another, however fast the mission is played. */
const INSPECTION_MS = 120;

/** A drone's decision in a round. Its decision before that stands in until it has come. */
export function useInspection(flight: string, track: number, drone: number, round: number | undefined) {
  const subject = path`/lab/flights/${flight}/tracks/${track}/drones/${drone}`;
  const wanted = round === undefined ? undefined : `${subject}/rounds/${round}`;
  const [last, setLast] = useState<{ subject: string; address: string; inspection?: Inspection; error?: Error }>();
  const busy = useRef(false);
  useEffect(() => {
    if (!wanted || wanted === last?.address || busy.current) return;
    busy.current = true;
    const answer = get<Inspection>(wanted).then(
      (inspection) => ({ inspection }),
      (error: Error) => ({ error }),
    );
    void Promise.all([answer, new Promise((done) => setTimeout(done, INSPECTION_MS))]).then(([answer]) => {
      busy.current = false;
      setLast({ subject, address: wanted, ...answer });
    });
  }, [subject, wanted, last]);
  return wanted && last?.subject === subject ? last : undefined;
}

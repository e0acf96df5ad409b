import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Pause, Play, Rocket, RotateCcw, Square } from "lucide-react";
import { useRef, useState } from "react";
import { del, path, post } from "../api/client";
import { useParam } from "../shell/location";
import { Badge, Button, download, Loading, Menu, Notice, Problem, type Tone } from "../ui";
import { Cockpit } from "./Cockpit";
import { Frame } from "./Frame";
import { order, rules, usePlan } from "./plan";
import { PlanForm } from "./PlanForm";
import { spliced } from "./tape";
import type { Flight, FlightNews, Plan, Recording } from "./types";
import { useNews } from "./useNews";
import { isKeyless, letter } from "./words";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];

const standings: Record<Flight["status"], [string, Tone]> = {
  ready: ["Ready", "neutral"],
  flying: ["Flying", "accent"],
  paused: ["Paused", "warn"],
  ended: ["Ended", "good"],
  stopped: ["Stopped", "neutral"],
  replayed: ["Log", "good"],
};

const isOver = ({ flight: { status } }: Recording) => status !== "flying" && status !== "paused";

export function Fly() {
  const [plan, setPlan] = usePlan("fly", { scenario: "seeded", seed: 42, drones: 3, unknown: false, crews: [rules] });
  const [id, setID] = useParam("flight");
  const [speed, setSpeed] = useState(1);
  const picker = useRef<HTMLInputElement>(null);
  const spec = { ...order(plan), seed: plan.seed };
  const preview = useQuery({
    queryKey: ["lab-preview", spec],
    placeholderData: keepPreviousData,
    queryFn: async ({ signal }) => spliced(undefined, await post<FlightNews>("/lab/preview", spec, { signal })),
  });
  const { known: recording = preview.data, gone } = useNews(id && path`/api/lab/flights/${id}/stream`, spliced, isOver);
  const { status = "ready", tracks = [], error } = recording?.flight ?? {};
  const keyless = tracks.every(({ setup }) => isKeyless(setup));
  const underWay = !!recording && !isOver(recording);

  // One scope keeps the requests in order, so that the last gate to be set is the one that holds.
  const act = useMutation({ scope: { id: "lab" }, mutationFn: (request: () => Promise<unknown>) => request() });
  const steer = (change: object) => id && act.mutate(() => post(path`/lab/flights/${id}/controls`, change));
  const open = (address: string, body: unknown) =>
    act.mutate(async () => {
      const flight = await post<Flight>(address, body);
      reset();
      setID(flight.id);
    });

  function reset() {
    if (id) del(path`/lab/flights/${id}`).catch(() => {}); // unwatched, it stands still anyway
    setID(undefined);
  }

  function replan(next: Plan) {
    setPlan(next);
    act.reset();
    reset();
  }

  function regate(next: Plan) {
    setPlan(next);
    if (underWay) steer({ gates: next.crews.map(({ gate }) => gate) });
  }

  const actions = (
    <>
      <Badge tone={keyless ? "neutral" : "accent"}>{keyless ? "Local: code flies" : "Live model"}</Badge>
      <span role="status">
        <Badge tone={standings[status][1]}>{standings[status][0]}</Badge>
      </span>
      {keyless && (underWay || status === "ready") && (
        <select
          className="fit"
          aria-label="Flying speed"
          value={underWay ? recording?.flight.speed : speed}
          onChange={({ target }) => {
            setSpeed(Number(target.value));
            if (underWay) steer({ speed: Number(target.value) });
          }}
        >
          {SPEEDS.map((times) => (
            <option key={times} value={times}>
              {times}×
            </option>
          ))}
        </select>
      )}
      {underWay && <Button icon={Square} label="Stop" onClick={() => steer({ stop: true })} />}
      {id && <Button icon={RotateCcw} label="Reset" onClick={reset} />}
      {underWay ? (
        <Button
          variant="primary"
          icon={status === "paused" ? Play : Pause}
          onClick={() => steer({ paused: status !== "paused" })}
        >
          {status === "paused" ? "Resume" : "Pause"}
        </Button>
      ) : (
        <Button
          variant="primary"
          icon={Rocket}
          onClick={() => open("/lab/flights", { ...spec, speed: plan.crews.every(isKeyless) ? speed : 1 })}
        >
          Launch
        </Button>
      )}
      <Menu
        label="Logs"
        items={[
          ...tracks.map((_, n) => ({
            label: tracks.length > 1 ? `Export the log of ${letter(n)}` : "Export the log",
            disabled: status === "ready",
            onSelect: () => download(path`/api/lab/flights/${id ?? ""}/tracks/${n}/log`),
          })),
          { label: "Open a log…", onSelect: () => picker.current?.click() },
        ]}
      />
      <input
        ref={picker}
        hidden
        type="file"
        onChange={({ target }) => {
          if (target.files?.[0]) open("/lab/logs", target.files[0]);
          target.value = ""; // so that the same file can be chosen again
        }}
      />
    </>
  );

  return (
    <Frame tab="Fly" actions={actions}>
      {status === "replayed" ? (
        <Notice tone="good" actions={<Button onClick={reset}>Close the log</Button>}>
          This log of seed {recording?.flight.seed} was flown again from its actions, and ends exactly as it says.
        </Notice>
      ) : (
        <PlanForm
          {...{ plan, onChange: replan, onGate: regate }}
          seedLabel="Seed"
          crews={{ least: 1, most: 2, add: "Side by side" }}
        />
      )}
      <Problem error={act.error ?? error ?? preview.error} />
      {gone && <Notice>The server no longer has that mission. Launch another, or open its log.</Notice>}
      {recording ? <Cockpit key={recording.flight.id} recording={recording} /> : !preview.error && <Loading />}
    </Frame>
  );
}

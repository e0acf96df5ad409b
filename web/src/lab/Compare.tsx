import { useMutation } from "@tanstack/react-query";
import { Download, Scale, Square } from "lucide-react";
import { useState } from "react";
import { del, path, post } from "../api/client";
import { useParam } from "../shell/location";
import { Button, count, download, Empty, Menu, Meter, Notice, Problem } from "../ui";
import { Findings } from "./Findings";
import { Frame } from "./Frame";
import { order, rules, usePlan } from "./plan";
import { Amount, PlanForm } from "./PlanForm";
import type { Contest } from "./types";
import { useNews } from "./useNews";
import { isKeyless } from "./words";

const FORMATS = ["JSON", "CSV", "SVG"];
/** With fewer seeds, the server gives no interval. */
const MIN_SEEDS = 10;

const latest = (_: Contest | undefined, news: Contest) => news;
const isOver = (contest: Contest) => contest.status !== "flying";

export function Compare() {
  const [plan, setPlan] = usePlan("compare", {
    ...{ scenario: "seeded", seed: 1, drones: 8, unknown: false },
    crews: [{ ...rules, pilot: "baseline", no_shield: true }, { ...rules, pilot: "baseline" }, rules],
  });
  const [seeds, setSeeds] = useState(50);
  const [cap, setCap] = useState(1);
  const [id, setID] = useParam("id");
  const { known: contest, gone } = useNews(id && path`/api/lab/comparisons/${id}/stream`, latest, isOver);
  const start = useMutation({
    mutationFn: () =>
      post<Contest>("/lab/comparisons", {
        ...order(plan),
        seeds: { first: plan.seed, last: plan.seed + seeds - 1 },
        max_cost_usd: cap,
      }),
    onSuccess: (contest) => setID(contest.id),
  });
  const cancel = useMutation({
    mutationFn: () => del(path`/lab/comparisons/${id ?? ""}`),
    onSuccess: () => setID(undefined),
  });
  const flying = contest?.status === "flying";

  const actions = (
    <>
      {contest?.comparison && (
        <Menu
          trigger={<Button icon={Download}>Download</Button>}
          items={FORMATS.map((format) => ({
            label: format,
            onSelect: () => download(path`/api/lab/comparisons/${contest.id}/download?format=${format.toLowerCase()}`),
          }))}
        />
      )}
      {flying ? (
        <Button variant="danger" icon={Square} busy={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      ) : (
        <Button variant="primary" icon={Scale} busy={start.isPending} onClick={() => start.mutate()}>
          Fly {count(seeds * plan.crews.length, "mission")}
        </Button>
      )}
    </>
  );

  return (
    <Frame tab="Compare" actions={actions}>
      <PlanForm
        plan={plan}
        onChange={setPlan}
        seedLabel="First seed"
        crews={{ least: 2, most: 6, add: "Add a set-up" }}
      >
        <Amount label="Seeds" value={seeds} min={MIN_SEEDS} max={5000} onChange={setSeeds} />
        {!plan.crews.every(isKeyless) && (
          <Amount label="Spending cap, $" value={cap} min={0.01} max={1000} step={0.01} onChange={setCap} />
        )}
      </PlanForm>
      <Problem error={start.error ?? cancel.error ?? contest?.error} />
      {gone && <Notice>The server no longer has that comparison.</Notice>}
      {flying && (
        <div className="card stack">
          <p>
            Flown {contest.done.toLocaleString("en")} of {count(contest.total, "mission")}.{" "}
            <span className="muted">Leaving this page stops the comparison.</span>
          </p>
          <Meter label="Missions flown" value={contest.done / contest.total} />
        </div>
      )}
      {contest?.comparison && <Findings {...contest} comparison={contest.comparison} />}
      {(!id || gone) && (
        <Empty icon={Scale} title="One flight proves nothing">
          Every set-up flies the same seeds, and is held against A seed by seed. Each difference comes with a 95%
          interval, and is called one only if that leaves out zero.
        </Empty>
      )}
    </Frame>
  );
}

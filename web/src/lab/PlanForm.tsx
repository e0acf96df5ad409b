import { Dices, Plus, RefreshCw, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useGet } from "../api/queries";
import { Button, percent } from "../ui";
import { MAX_SEED } from "./plan";
import type { Crew, Pilot, Plan, Planner } from "./types";
import { isKeyless, letter, pilots, planners } from "./words";

const MAX_DRONES = 15;
const LATENCIES = ["250 ms", "500 ms", "1000 ms", "3000 ms"];

/** The models that a mission would use, where there is a key for them. */
interface Models {
  decider?: string;
  planner?: string;
}

interface Props {
  plan: Plan;
  onChange: (plan: Plan) => void;
  /** Is told of a new gate in place of onChange, as that may change in mid-flight. */
  onGate?: (plan: Plan) => void;
  crews: { least: number; most: number; add: string };
  seedLabel: string;
  children?: ReactNode;
}

export function PlanForm({ plan, onChange, onGate = onChange, crews, seedLabel, children }: Props) {
  const connection = useGet<Models>(["providers", "lab"], "/lab/models");
  const models = connection.data ?? {};
  const set = (part: Partial<Plan>) => onChange({ ...plan, ...part });
  const live = !plan.crews.every(isKeyless);
  const local = (crew: Crew): Crew => ({
    ...crew,
    pilot: crew.pilot === "model" ? "rules" : crew.pilot,
    planner: crew.planner === "llm" ? "route" : crew.planner,
  });
  const hosted = (crew: Crew, n: number): Crew =>
    n === plan.crews.length - 1 ? { ...crew, pilot: "model", no_shield: false } : crew;

  return (
    <section className="card lab-form" aria-label="Set-up">
      <div className="row wrap">
        <Choice
          label="Field"
          value={plan.scenario}
          options={{ seeded: "Seeded", curated: "Curated" }}
          onChange={(scenario) => set({ scenario })}
        />
        <span className="row lab-seed">
          <Amount label={seedLabel} value={plan.seed} min={0} max={MAX_SEED} onChange={(seed) => set({ seed })} />
          <Button
            variant="quiet"
            icon={Dices}
            label="Random seed"
            onClick={() => set({ seed: Math.floor(Math.random() * (MAX_SEED + 1)) })}
          />
        </span>
        {children}
        <Amount label="Drones" value={plan.drones} min={1} max={MAX_DRONES} onChange={(drones) => set({ drones })} />
        <Toggle label="Unknown object" on={plan.unknown} onChange={(unknown) => set({ unknown })} />
        <span className="row wrap lab-last">
          <Toggle
            label="Live model"
            on={live}
            disabled={!live && !models.decider}
            onChange={(on) => set({ crews: plan.crews.map(on ? hosted : local) })}
          />
          <a className="small truncate" href="#/connect">
            {connection.error?.message ?? models.decider ?? "Connect a hosted model"}
          </a>
          <Button compact variant="quiet" icon={RefreshCw} label="Check again" onClick={() => connection.refetch()} />
        </span>
      </div>
      {plan.crews.map((crew, n) => {
        const having = (part: Partial<Crew>) => ({ ...plan, crews: plan.crews.with(n, { ...crew, ...part }) });
        return (
          <div key={n} className="row wrap" role="group" aria-label={`Set-up ${letter(n)}`}>
            {plan.crews.length > 1 && <b className="lab-letter">{letter(n)}</b>}
            <Choice
              label="Pilot"
              value={crew.pilot}
              options={pilots}
              barred={models.decider ? undefined : "model"}
              onChange={(pilot) => onChange(having({ pilot: pilot as Pilot }))}
            />
            <Toggle label="Shield" on={!crew.no_shield} onChange={(on) => onChange(having({ no_shield: !on }))} />
            <Choice
              label="Latency"
              value={crew.latency_ms ? `${crew.latency_ms} ms` : ""}
              options={{ "": "Its own", ...Object.fromEntries(LATENCIES.map((ms) => [ms, ms])) }}
              onChange={(ms) => onChange(having({ latency_ms: ms ? parseInt(ms) : undefined }))}
            />
            <Choice
              label="Planner"
              value={crew.planner}
              options={planners}
              barred={models.planner ? undefined : "llm"}
              onChange={(planner) => onChange(having({ planner: planner as Planner }))}
            />
            <label className="lab-control">
              Gate
              <input
                type="range"
                min={5}
                max={99}
                disabled={crew.planner === "off"}
                value={Math.round(crew.gate * 100)}
                onChange={({ target }) => onGate(having({ gate: target.valueAsNumber / 100 }))}
              />
              <span className="number" aria-hidden>
                {percent(crew.gate)}
              </span>
            </label>
            <span className="row lab-last">
              {n === plan.crews.length - 1 && plan.crews.length < crews.most && (
                <Button compact icon={Plus} onClick={() => set({ crews: [...plan.crews, rival(crew)] })}>
                  {crews.add}
                </Button>
              )}
              {plan.crews.length > crews.least && (
                <Button
                  compact
                  variant="quiet"
                  icon={X}
                  label={`Remove set-up ${letter(n)}`}
                  onClick={() => set({ crews: plan.crews.toSpliced(n, 1) })}
                />
              )}
            </span>
          </div>
        );
      })}
    </section>
  );
}

/** A set-up that is worth holding against another. */
const rival = (crew: Crew): Crew =>
  crew.pilot === "rules" ? { ...crew, pilot: "baseline", no_shield: true } : { ...crew, pilot: "rules" };

interface Control<T> {
  label: string;
  onChange: (value: T) => void;
}

export function Toggle({ label, on, disabled, onChange }: Control<boolean> & { on: boolean; disabled?: boolean }) {
  return (
    <label className="lab-control">
      <input type="checkbox" checked={on} disabled={disabled} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

function Choice(props: Control<string> & { value: string; options: Record<string, string>; barred?: string }) {
  return (
    <label className="lab-control">
      {props.label}
      <select className="fit" value={props.value} onChange={({ target }) => props.onChange(target.value)}>
        {Object.entries(props.options).map(([value, name]) => (
          <option key={value} value={value} disabled={value === props.barred}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A number that is passed on only while it is valid, and goes back to the last that was. */
export function Amount(props: Control<number> & { value: number; min: number; max: number; step?: number }) {
  const { label, onChange, value, ...range } = props;
  const [typed, setTyped] = useState<string>();
  return (
    <label className="lab-control">
      {label}
      <input
        type="number"
        required
        {...range}
        value={typed ?? value}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (target.validity.valid) onChange(target.valueAsNumber);
        }}
      />
    </label>
  );
}

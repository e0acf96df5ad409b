// The ways in which a screen says how things stand.
import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export function Badge({ tone = "neutral", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={`badge tone-${tone}`} title={title}>
      {children}
    </span>
  );
}

const icons = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({
  tone = "neutral",
  actions,
  children,
}: {
  tone?: Tone;
  actions?: ReactNode;
  children: ReactNode;
}) {
  const Icon = icons[tone];
  return (
    <div className={`notice row wrap tone-${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="grow">{children}</div>
      {actions}
    </div>
  );
}

/** Shows an error, or nothing if there is none. */
export function Problem({ error, actions }: { error?: { message: string } | string | null; actions?: ReactNode }) {
  if (!error) return null;
  return (
    <Notice tone="bad" actions={actions}>
      {typeof error === "string" ? error : error.message}
    </Notice>
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }) {
  return (
    <div className="empty stack muted" role="status">
      <LoaderCircle className="spinner" />
      {children}
    </div>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, actions, children }: EmptyProps) {
  return (
    <div className="empty stack">
      {Icon && <Icon />}
      <h2>{title}</h2>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

/** A bar filled to value, from 0 to 1, with a line at mark. */
export function Meter({
  value,
  mark,
  tone = "accent",
  label,
}: {
  value: number;
  mark?: number;
  tone?: Tone;
  label: string;
}) {
  return (
    <span className={`meter tone-${tone}`} role="meter" aria-label={label} aria-valuenow={Math.round(value * 100)}>
      <span className="meter-fill" style={{ width: `${value * 100}%` }} />
      {mark !== undefined && <span className="meter-mark" style={{ left: `${mark * 100}%` }} />}
    </span>
  );
}

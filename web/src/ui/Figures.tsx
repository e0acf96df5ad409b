import type { ReactNode } from "react";

/** A row of headline numbers, each a Figure. */
export function Figures({ children }: { children: ReactNode }) {
  return <dl className="figures">{children}</dl>;
}

export function Figure({ name, value, children }: { name: string; value: string; children?: ReactNode }) {
  return (
    <div>
      <dt className="muted small">{name}</dt>
      <dd className="figure truncate">{value}</dd>
      {children && <dd className="muted small">{children}</dd>}
    </div>
  );
}

import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A screen that is a column of content under a title. */
export function Page({ title, lead, actions, children }: Props) {
  return (
    <div className="page stack">
      <title>{`${title} · Turnout`}</title>
      <header className="row wrap">
        <div className="grow">
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

import type { ReactNode } from "react";

const tabs = { Fly: "#/lab", Compare: "#/lab/compare" };

/** What both of the lab's tabs stand in. */
export function Frame({
  tab,
  actions,
  children,
}: {
  tab: keyof typeof tabs;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="flow-screen lab">
      <title>Lab · Turnout</title>
      <header className="flow-header">
        <h1>Lab</h1>
        <nav className="flow-tabs" aria-label="Lab">
          {Object.entries(tabs).map(([name, href]) => (
            <a key={name} href={href} aria-current={name === tab ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <div className="row wrap grow lab-actions">{actions}</div>
      </header>
      <div className="flow-body">
        <div className="stack lab-body">{children}</div>
      </div>
    </div>
  );
}

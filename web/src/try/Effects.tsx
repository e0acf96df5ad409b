// What a turn knows and calls for, besides where it goes.
import "./effects.css";
import type { Call, Turn } from "../api/types";
import { Badge } from "../ui";
import { pairs } from "./outcome";

/** The values after a turn, with those that it collected marked. */
export function Known({ turn: { values, collected } }: { turn: Turn }) {
  const known = Object.entries(values ?? {});
  if (known.length === 0) return null;
  return (
    <div className="try-effects" role="group" aria-label="Values">
      <h3>Values</h3>
      <dl>
        {known.map(([name, value]) => (
          <div key={name}>
            <dt className="mono muted">{name}</dt>
            <dd>
              <span className="mono">{JSON.stringify(value)}</span>{" "}
              {collected?.includes(name) && <Badge tone="good">collected</Badge>}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The actions that the application is to run, in order. */
export function Calls({ calls }: { calls?: Call[] }) {
  if (!calls?.length) return null;
  return (
    <div className="try-effects" role="group" aria-label="Actions">
      <h3>Actions</h3>
      <ol className="plain-list mono">
        {calls.map(({ id, name, args }) => (
          <li key={id}>
            {name}({pairs(args)})
          </li>
        ))}
      </ol>
    </div>
  );
}

/** The same in brief, for a reply in the chat. */
export function Marks({ turn: { values, collected, actions } }: { turn: Turn }) {
  return (
    <>
      {collected?.map((name) => (
        <Badge key={name} tone="good" title="Collected from this message">
          <span className="truncate">{values && name in values ? pairs({ [name]: values[name] }) : name}</span>
        </Badge>
      ))}
      {actions?.map(({ id, name }) => (
        <Badge key={id} title="An action for the application to run">
          {name}()
        </Badge>
      ))}
    </>
  );
}

import { Badge, count, Notice, type Tone } from "../ui";
import type { Cell, Comparison, Row } from "./types";
import { letter } from "./words";

interface Props {
  comparison: Comparison;
  rows?: Row[];
}

const toneOf = ({ judgment }: Cell): Tone =>
  judgment === "better" ? "good" : judgment === "worse" ? "bad" : "neutral";

/** What a comparison found: in sentences, as charts, and in full. */
export function Findings({ comparison: { setups, missions, seeds, shared, stopped }, rows = [] }: Props) {
  const notes = setups.flatMap(({ caveats = [] }, n) => caveats.map((caveat) => `${letter(n)}: ${caveat}`));
  if (stopped) notes.push(`Stopped early: ${stopped}.`);
  return (
    <>
      <section className="card stack lab-card" aria-label="Findings">
        <h2>
          On {count(missions, "seed")}, {seeds.first} to {seeds.last} <span className="muted small">{shared}</span>
        </h2>
        {setups.map(({ name, flown_by, finding }, n) => (
          <p key={name} className="row">
            <b className="lab-letter">{letter(n)}</b>
            {finding ?? `${name} (${flown_by}) is what the others are held against.`}
          </p>
        ))}
        {notes.map((note) => (
          <Notice key={note} tone="warn">
            {note}
          </Notice>
        ))}
      </section>
      <div className="lab-intervals">
        {rows.map((row) => (
          <Intervals key={row.id} row={row} />
        ))}
      </div>
      <div className="card lab-table" tabIndex={0} role="region" aria-label="All figures">
        <table>
          <thead>
            <tr>
              <th>Mean, and difference from A (95% interval)</th>
              {setups.map(({ name, flown_by }, n) => (
                <th key={name}>
                  <b className="lab-letter">{letter(n)}</b> {name} ({flown_by})
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ id, title, cells }) => (
              <tr key={id}>
                <th scope="row">{title}</th>
                {cells.map((cell, n) => (
                  <td key={n}>
                    <strong>{cell.value}</strong> <span className="muted small">{cell.change}</span>{" "}
                    {cell.judgment && <Badge tone={toneOf(cell)}>{cell.judgment}</Badge>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

/** Each set-up's difference from the first by one measure, on an axis with zero in its middle. */
function Intervals({ row: { title, unit, cells } }: { row: Row }) {
  const ends = cells.flatMap(({ difference: d }) => (d ? [d.mean, d.interval?.low ?? 0, d.interval?.high ?? 0] : []));
  const reach = Number((Math.max(...ends.map(Math.abs)) * 1.15 || 1).toPrecision(2));
  const x = (value: number) => `${50 + (value / reach) * 50}%`;
  const tick = (sign: string) =>
    unit === "$" ? `${sign}$${reach}` : `${sign}${reach} ${unit === "%" ? "points" : unit}`;
  return (
    <figure className="card stack lab-card">
      <figcaption className="row">
        <strong className="grow">{title}</strong>
        <span className="muted small">A: {cells[0]?.value}</span>
      </figcaption>
      {cells.map((cell, n) => {
        const { difference: d, change, judgment, value } = cell;
        return (
          d && (
            <div key={n} className={`lab-interval tone-${toneOf(cell)}`}>
              <b className="lab-letter">{letter(n)}</b>
              <span className="row small">
                <span>
                  <strong>{value}</strong> <span className="muted">{change}</span>
                </span>
                <Badge tone={toneOf(cell)}>{judgment}</Badge>
              </span>
              <svg aria-hidden>
                <line className="lab-rule" x1="50%" x2="50%" y2="100%" />
                {d.interval && (
                  <line className="lab-range" x1={x(d.interval.low)} x2={x(d.interval.high)} y1="50%" y2="50%" />
                )}
                {d.seeds > 0 && <circle cx={x(d.mean)} cy="50%" r={3.5} />}
              </svg>
            </div>
          )
        );
      })}
      <div className="lab-axis even muted" aria-hidden>
        <span>{tick("−")}</span>
        <span>same as A</span>
        <span>{tick("+")}</span>
      </div>
    </figure>
  );
}

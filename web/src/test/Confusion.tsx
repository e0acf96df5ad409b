import { ChevronLeft, ChevronRight } from "lucide-react";
import { type CSSProperties, useMemo, useState } from "react";
import { Button, count, Empty, percent } from "../ui";
import { type Column, columns, isRight, type Line, lines, SIDE, turns } from "./matrix";
import type { RunDetail } from "./report";
import type { Pick } from "./rows";

interface Props {
  run: RunDetail;
  picked?: Pick;
  onPick: (pick?: Pick) => void;
}

/** Where turns should have gone against where they went, the worst states first and a page at a time. */
export function Confusion({ run, picked, onPick }: Props) {
  const [search, setSearch] = useState("");
  const [offset, setOffset] = useState(0);
  const all = useMemo(() => lines(run.matrix ?? []), [run.matrix]);
  if (all.length === 0) {
    return <Empty title="No turn names a state">Give the cases’ turns an expected state, and run them again.</Empty>;
  }
  const found = all.filter(({ expected }) => expected.toLowerCase().includes(search.trim().toLowerCase()));
  const first = offset < found.length ? offset : 0;
  const shown = found.slice(first, first + SIDE);
  const heads = columns(shown);

  function cell(line: Line, column: Column) {
    const cells = line.cells.filter(column.holds);
    if (!cells[0]) return null;
    const label = `Expected ${line.expected}, reached ${cells.length > 1 ? "other states" : cells[0].got}`;
    const pressed = picked?.label === label;
    const names = () => new Set(cells.flatMap(({ cases }) => cases.map((i) => run.report?.cases[i]?.name ?? "")));
    return (
      <button
        type="button"
        className={isRight(cells[0]) ? "tone-good" : "tone-bad"}
        style={{ "--share": turns(cells) / line.total } as CSSProperties}
        title={label}
        aria-label={`${label}: ${count(turns(cells), "turn")}`}
        aria-pressed={pressed}
        onClick={() => onPick(pressed ? undefined : { label, names: names() })}
      >
        {turns(cells)}
      </button>
    );
  }

  return (
    <>
      <p className="muted">Rows are where turns should go, and columns where they went. A cell lists its cases.</p>
      {all.length > SIDE && (
        <div className="row">
          <input
            type="search"
            aria-label="Find a state"
            placeholder="Find a state"
            value={search}
            onChange={(event) => (setSearch(event.target.value), setOffset(0))}
          />
          <span className="muted small test-paging" role="status">
            {found.length > 0 ? `${first + 1}–${first + shown.length} of ${found.length}, worst first` : "None found"}
          </span>
          <Button icon={ChevronLeft} label="Worse states" disabled={!first} onClick={() => setOffset(first - SIDE)} />
          <Button
            icon={ChevronRight}
            label="Better states"
            disabled={first + SIDE >= found.length}
            onClick={() => setOffset(first + SIDE)}
          />
        </div>
      )}
      <div className="test-scroll">
        <table className="test-matrix" aria-label="Confusion matrix">
          <thead>
            <tr>
              <th scope="col">Expected</th>
              {heads.map(({ label, state }, i) => (
                <th key={i} scope="col" title={label}>
                  <span className={state ? "test-upright truncate mono" : "test-upright"}>{label}</span>
                </th>
              ))}
              <th scope="col" className="number">
                Share right
              </th>
            </tr>
          </thead>
          <tbody>
            {shown.map((line) => (
              <tr key={line.expected}>
                <th scope="row" className="mono truncate" title={line.expected}>
                  {line.expected}
                </th>
                {heads.map((column, i) => (
                  <td key={i} className="test-cell">
                    {cell(line, column)}
                  </td>
                ))}
                <td className="number small">{percent(1 - line.wrong / line.total)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

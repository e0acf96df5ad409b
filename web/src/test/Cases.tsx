import { X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Button, Empty } from "../ui";
import { CaseList } from "./CaseList";
import { type Filter, narrow, type Row, unfiltered, views } from "./rows";

interface Props {
  rows: Row[];
  filter: Filter;
  onFilter: (filter: Filter) => void;
  selected?: string;
  onSelect: (name: string) => void;
  onOpen: () => void;
  actions: ReactNode;
}

/** The list of cases under its search and filters. */
export function Cases({ rows, filter, onFilter, selected, onSelect, onOpen, actions }: Props) {
  const tags = useMemo(() => [...new Set(rows.flatMap((row) => row.tags))].sort(), [rows]);
  const found = useMemo(() => narrow(rows, filter), [rows, filter]);
  const shown = useMemo(() => found.filter(views[filter.view]), [found, filter.view]);
  const set = (change: Partial<Filter>) => onFilter({ ...filter, ...change });

  return (
    <section className="test-cases" aria-label="Suite">
      <div className="test-filters stack">
        <div className="row">
          <input
            type="search"
            aria-label="Search cases"
            placeholder="Search cases"
            value={filter.search}
            onChange={(event) => set({ search: event.target.value })}
          />
          {actions}
        </div>
        <div className="row wrap test-views" role="group" aria-label="Show">
          {(Object.keys(views) as Filter["view"][]).map((view) => (
            <Button
              key={view}
              compact
              variant="quiet"
              aria-pressed={view === filter.view}
              onClick={() => set({ view })}
            >
              {view} <span className="muted">{found.filter(views[view]).length.toLocaleString("en")}</span>
            </Button>
          ))}
          {tags.length > 0 && (
            <select aria-label="Tag" value={filter.tag} onChange={(event) => set({ tag: event.target.value })}>
              <option value="">Any tag</option>
              {tags.map((tag) => (
                <option key={tag}>{tag}</option>
              ))}
            </select>
          )}
        </div>
        {filter.pick && (
          <div className="row test-pick small" role="status">
            <span className="grow truncate">{filter.pick.label}</span>
            <Button compact variant="quiet" icon={X} label="Clear the cell" onClick={() => set({ pick: undefined })} />
          </div>
        )}
      </div>
      {shown.length > 0 ? (
        <CaseList rows={shown} selected={selected} onSelect={onSelect} onOpen={onOpen} />
      ) : (
        <Empty title="No case matches" actions={<Button onClick={() => onFilter(unfiltered)}>Show all cases</Button>} />
      )}
    </section>
  );
}

import { Pencil, SquareArrowOutUpRight } from "lucide-react";
import { useRef, useState } from "react";
import { useReadOnly } from "../api/queries";
import type { FlowFile, Question, StoredTurn } from "../api/types";
import { flowPlace } from "../shell/location";
import { Button, count, percent } from "../ui";
import { Bar } from "./Bar";
import { criteriaOf, STAY } from "./criteria";
import { CriteriaEditor } from "./CriteriaEditor";
import { isValue, neededProbability, ranked } from "./outcome";

/** Past the first few options, probabilities are too small to draw. */
const SHOWN = 6;

interface Props {
  file: FlowFile;
  turn: StoredTurn;
  question?: Question;
  title: string;
  onRerun: () => Promise<void>;
}

/** The options of a turn, likeliest first, each with the criteria that the model was given. */
export function Options(props: Props) {
  const [all, setAll] = useState(false);
  const [search, setSearch] = useState("");
  const ids = ranked(props.turn).map(([id]) => id);
  const found = ids.filter((id) => id.toLowerCase().includes(search.trim().toLowerCase()));
  return (
    <div className="stack try-options">
      <div className="row wrap">
        <h3>{props.title}</h3>
        <p className="grow muted small try-legend">
          The line is at {percent(neededProbability(props.turn), 1)}, the probability that a{" "}
          {isValue(props.question?.id) ? "value" : "move"} needs among {count(ids.length, "option")}.
        </p>
        {ids.length > SHOWN && (
          <input
            type="search"
            aria-label="Find an option"
            placeholder="Find an option"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
      </div>
      <ul className="plain-list">
        {(all ? found : found.slice(0, SHOWN)).map((id) => (
          <Option key={id} id={id} {...props} />
        ))}
      </ul>
      {found.length === 0 && <p className="muted">No such option was offered on this turn.</p>}
      {found.length > SHOWN && (
        <Button compact variant="quiet" onClick={() => setAll(!all)}>
          {all ? "Show the likeliest" : `Show all ${found.length}`}
        </Button>
      )}
    </div>
  );
}

function Option({ id, file, turn, question, onRerun }: Props & { id: string }) {
  const [editing, setEditing] = useState(false);
  const edit = useRef<HTMLButtonElement>(null);
  const readOnly = useReadOnly();
  const target = id === question?.none ? STAY : id;
  const criteria = !isValue(question?.id) && file.definition && criteriaOf(file.definition, turn.from, target);
  const asked = question?.options.find((option) => option.id === id);
  const description = typeof asked?.description === "string" ? asked.description : undefined;
  const link = `Open ${id} in Define`;
  return (
    <li className="try-option">
      <Bar turn={turn} option={id} />
      <p className="muted small try-criterion" title={description}>
        {asked && !isValue(question?.id)
          ? (description ?? (asked.examples ? "Known by its examples alone." : "It has no criteria."))
          : (description ?? asked?.name)}
      </p>
      <div className="row try-option-actions">
        {criteria && !readOnly && (
          <Button
            ref={edit}
            compact
            variant="quiet"
            icon={Pencil}
            label={`Edit the criteria of ${id}`}
            aria-expanded={editing}
            onClick={() => setEditing(!editing)}
          />
        )}
        {criteria && target !== STAY && (
          <a
            className="button quiet compact icon-only"
            href={`#${flowPlace(file.name, "define", { state: id })}`}
            aria-label={link}
            title={link}
          >
            <SquareArrowOutUpRight />
          </a>
        )}
      </div>
      {editing && criteria && (
        <CriteriaEditor
          {...{ file, target, criteria, onRerun }}
          from={turn.from}
          onClose={() => {
            setEditing(false);
            edit.current?.focus();
          }}
        />
      )}
    </li>
  );
}

import { memo, useState } from "react";
import type { Transition } from "../api/types";
import { Button } from "../ui";
import { useEditing } from "./editing";
import { connect } from "./edits";
import { StateOptions } from "./fields";
import { TransitionList } from "./Transitions";

/** Lists where a state, or every state, may lead, and adds to that without a pointer. */
export const Destinations = memo(function Destinations({ from, to = [] }: { from: string; to?: Transition[] }) {
  const { ids, readOnly, edit } = useEditing();
  const [picked, setPicked] = useState("");
  const listed = new Set(to.map(({ target }) => target));
  const others = ids.filter((id) => !listed.has(id));
  const choice = others.includes(picked) ? picked : "";
  return (
    <>
      <TransitionList from={from} list="to" value={to} />
      {!readOnly && (
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            edit((flow) => connect(flow, from, choice));
          }}
        >
          <select required aria-label="Connect to" value={choice} onChange={(event) => setPicked(event.target.value)}>
            <option value="">Choose a state…</option>
            <StateOptions ids={others} />
          </select>
          <Button type="submit">Connect</Button>
        </form>
      )}
    </>
  );
});

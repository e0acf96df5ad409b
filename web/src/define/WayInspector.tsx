import { Trash2 } from "lucide-react";
import type { Definition } from "../api/types";
import type { Way } from "../graph/ways";
import { Button } from "../ui";
import { useEditing } from "./editing";
import { patchTransition, sourceOf, stateOf } from "./edits";
import { Action, Examples, Group, Text } from "./fields";
import { Handoff } from "./Staying";

export function WayInspector({ flow, way, onRemove }: { flow: Definition; way: Way; onRemove: () => void }) {
  const { edit, select } = useEditing();
  const source = sourceOf(flow, way.from);
  const handoff = way.after !== undefined;
  const transition = source?.to?.find(({ target }) => target === way.to);
  const field = `${way.from} to ${way.to}`;
  return (
    <>
      <header className="row">
        <h2 className="grow">
          {way.from || "Any state"} → {way.to}
        </h2>
        <Action
          variant="quiet"
          icon={Trash2}
          label={`Remove ${handoff ? "hand-off" : "transition"}`}
          onClick={onRemove}
        />
      </header>
      <Group>
        {handoff ? (
          <>
            <p className="muted">A hand-off moves a conversation that keeps staying.</p>
            <Handoff id={way.from} stay={source?.stay} />
          </>
        ) : (
          <>
            <Text
              label="When"
              hint={`Replaces the criteria of ${way.to}, examples included, on this way alone.`}
              placeholder={stateOf(flow, way.to)?.when}
              value={transition?.when}
              onChange={(when) => edit((flow) => patchTransition(flow, way, { when }), `${field} when`)}
            />
            <Examples
              label="Examples"
              hint={transition?.when ? undefined : `These add to those of ${way.to}.`}
              value={transition?.examples}
              onChange={(examples) => edit((flow) => patchTransition(flow, way, { examples }), `${field} examples`)}
            />
          </>
        )}
        <div className="row">
          <Button compact onClick={() => select(way.from)}>
            Open the source
          </Button>
          <Button compact onClick={() => select(way.to)}>
            Open the destination
          </Button>
        </div>
      </Group>
    </>
  );
}

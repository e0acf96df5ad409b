import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Conversation, Definition } from "../api/types";
import { initialOf, stateOf } from "../graph/ways";
import { Button, Dialog, Notice, Problem } from "../ui";
import { move } from "./api";
import { stateNames } from "./outcome";
import { StatePicker } from "./StatePicker";

interface Props {
  conversation: Conversation;
  current: Definition;
  onRerun: (from: number) => Promise<void>;
}

/** Says that a conversation is pinned to an older flow, and offers the two ways forward. */
export function Outdated({ conversation, current, onRerun }: Props) {
  const [target, setTarget] = useState<string>();
  const moving = useMutation({ mutationFn: () => move(conversation.id) });
  const rerunning = useMutation({ mutationFn: onRerun });
  const gone = conversation.state.filter((id) => !stateOf(current, id));
  const first = conversation.turns?.[0];
  return (
    <div className="stack try-outdated">
      <Notice tone="warn">
        <p>The flow has changed. This conversation still follows the older version.</p>
        <div className="row wrap">
          {!conversation.done && (
            <Button
              compact
              busy={moving.isPending}
              onClick={() => (gone.length > 0 ? setTarget(initialOf(current)) : moving.mutate())}
            >
              Move to the current version
            </Button>
          )}
          {first && (
            <Button compact busy={rerunning.isPending} onClick={() => rerunning.mutate(first.number)}>
              Rerun all
            </Button>
          )}
        </div>
      </Notice>
      <Problem error={moving.error ?? rerunning.error} />
      {target !== undefined && (
        <Dialog
          title="Move to the current version"
          action="Move"
          onSubmit={() => move(conversation.id, target)}
          onClose={() => setTarget(undefined)}
        >
          <p>The flow no longer has {stateNames(gone)}. Choose the state in which to carry on.</p>
          <StatePicker label="State" definition={current} value={target} onChange={setTarget} />
        </Dialog>
      )}
    </div>
  );
}

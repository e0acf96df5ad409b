import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { Asterisk, History, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { Badge } from "../ui";

export type StateNodeType = Node<{
  title: string;
  summary: string;
  /** What it collects and calls for. */
  work?: string;
  container?: boolean;
  parallel?: boolean;
  history?: boolean;
  /** It is entered with its parent. */
  first?: boolean;
  /** The node stands for every state. */
  any?: boolean;
  start?: boolean;
  /** A final state ends the conversation, or is done with its parent. */
  end?: "End" | "Done";
  flagged?: boolean;
  unvisited?: boolean;
}>;

export const StateNode = memo(function StateNode({ data, isConnectable }: NodeProps<StateNodeType>) {
  return (
    <>
      <div className="graph-state-head">
        {data.any && <Asterisk />}
        {data.history && <History />}
        {data.flagged && <TriangleAlert className="graph-flag" />}
        <strong className="grow truncate" title={data.title}>
          {data.title}
        </strong>
        {data.start && <Badge tone="accent">Start</Badge>}
        {data.first && <Badge>First</Badge>}
        {data.parallel && <Badge>Parallel</Badge>}
        {data.end && <Badge>{data.end}</Badge>}
      </div>
      {!data.container && (
        <p className="graph-summary">{data.unvisited ? "No case reaches this state" : data.summary}</p>
      )}
      {data.work && <p className="graph-work truncate">{data.work}</p>}
      <Handle
        type="target"
        position={Position.Left}
        isConnectable={isConnectable && !data.any}
        isConnectableStart={false}
      />
      <Handle type="source" position={Position.Right} isConnectable={isConnectable && !data.end && !data.history} />
    </>
  );
});

import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { Asterisk, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { Badge } from "../ui";

export type StateNodeType = Node<{
  title: string;
  summary: string;
  /** The node stands for every state. */
  any?: boolean;
  start?: boolean;
  end?: boolean;
  flagged?: boolean;
  unvisited?: boolean;
}>;

export const StateNode = memo(function StateNode({ data, isConnectable }: NodeProps<StateNodeType>) {
  return (
    <>
      <div className="graph-state-head">
        {data.any && <Asterisk />}
        {data.flagged && <TriangleAlert className="graph-flag" />}
        <strong className="grow truncate" title={data.title}>
          {data.title}
        </strong>
        {data.start && <Badge tone="accent">Start</Badge>}
        {data.end && <Badge>End</Badge>}
      </div>
      <p className="graph-summary">{data.unvisited ? "No case reaches this state" : data.summary}</p>
      {!data.any && (
        <Handle type="target" position={Position.Left} isConnectable={isConnectable} isConnectableStart={false} />
      )}
      {!data.end && <Handle type="source" position={Position.Right} isConnectable={isConnectable} />}
    </>
  );
});

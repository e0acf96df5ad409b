import { CircleCheck, CircleDashed, CircleX, TriangleAlert } from "lucide-react";
import { Badge, type Tone } from "../ui";
import type { Change, Result } from "./report";

type Judged = Pick<Result, "passed" | "error">;

function verdict(result?: Judged) {
  if (!result) return { label: "Not run", tone: "neutral", Icon: CircleDashed };
  if (result.error) return { label: "Error", tone: "warn", Icon: TriangleAlert };
  if (result.passed) return { label: "Passed", tone: "good", Icon: CircleCheck };
  return { label: "Failed", tone: "bad", Icon: CircleX };
}

/** How a case went: an icon, with its word shown or only spoken. */
export function Verdict({ result, worded }: { result?: Judged; worded?: boolean }) {
  const { label, tone, Icon } = verdict(result);
  return (
    <span className={`test-verdict tone-${tone}`} title={label}>
      <Icon />
      <span className={worded ? undefined : "sr-only"}>{label}</span>
    </span>
  );
}

// A case that still passes, or has an error, is told by its verdict alone.
const labels: Partial<Record<Change, [text: string, tone: Tone]>> = {
  regressed: ["Regressed", "bad"],
  fixed: ["Fixed", "good"],
  new: ["New", "accent"],
  "still-failing": ["Still failing", "neutral"],
  "changed-test": ["Case changed", "neutral"],
  unknown: ["Not judged before", "neutral"],
};

export function ChangeBadge({ change }: { change?: Change }) {
  const label = change && labels[change];
  return label && <Badge tone={label[1]}>{label[0]}</Badge>;
}

import type { FlowFile } from "../api/types";

export function Define({ file }: { file: FlowFile }) {
  return <p>{file.name}</p>;
}

import type { FlowFile } from "../api/types";

export function Test({ file }: { file: FlowFile }) {
  return <p>{file.name}</p>;
}

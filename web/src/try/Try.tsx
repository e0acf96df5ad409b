import type { FlowFile } from "../api/types";

export function Try({ file }: { file: FlowFile }) {
  return <p>{file.name}</p>;
}

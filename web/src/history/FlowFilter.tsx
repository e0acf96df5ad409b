import { useFlows } from "../api/queries";

export function FlowFilter({ value = "", onChange }: { value?: string; onChange: (flow: string | undefined) => void }) {
  // History outlives its flow, so the chosen one may have no file.
  const names = new Set([...(useFlows().data?.items.map(({ name }) => name) ?? []), value].filter(Boolean));
  return (
    <select
      className="fit"
      aria-label="Flow"
      value={value}
      onChange={(event) => onChange(event.target.value || undefined)}
    >
      <option value="">All flows</option>
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

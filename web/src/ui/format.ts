/** "1 case", "4,500 cases". */
export const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** A share from 0 to 1, never rounded up to 100%. */
export const percent = (share: number, digits = 0) =>
  `${Math.floor(share * 100 * 10 ** digits + 1e-6) / 10 ** digits}%`;

export const duration = (ms: number) =>
  ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const dollars = (usd: number) => `$${usd.toLocaleString("en", { maximumSignificantDigits: 2 })}`;

export const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

/** "just now", "5 minutes ago", or the date after a day. */
export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${count(minutes, "minute")} ago`;
  if (minutes < 24 * 60) return `${count(Math.floor(minutes / 60), "hour")} ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export const oneLine = (text: string): string => text.replace(/[\s\x85]+/g, " ").trim();

export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A short excerpt of the user's text, in code marks. */
export const quote = (text: string): string => `\`${clip(oneLine(text), 80).replace(/^`([^`]+)`$/, "$1")}\``;

/** The first few items and a count of the rest. */
export function some(items: readonly string[], limit = 4): string {
  const rest = items.length - limit;
  return items.slice(0, limit).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const thousands = (n: number): string => `${n}`.replace(/\B(?=(\d{3})+$)/g, ",");

export const paragraphs = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join("\n\n");

export function duration(seconds: number): string {
  if (seconds < 10) return `${Number(seconds.toPrecision(2))} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

/** Text that may end in a program's own words, with a full stop for the next sentence to follow. */
export const sentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);

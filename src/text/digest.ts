import { createHash } from "node:crypto";

/** JSON with sorted keys, no spaces and no undefined members. Stored digests depend on it: never change it. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) {
    const flat = value.every((item) => typeof item !== "object");
    return flat ? JSON.stringify(value) : `[${value.map(canonicalJson).join(",")}]`;
  }
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "null";
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`).join(",")}}`;
}

export const sha256 = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");

/** A versioned digest of parsed values. */
export const digest = (value: unknown): string => `v1:${sha256(canonicalJson(value))}`;

/**
 * Prose without its spelling: emphasis, escapes, wrapping, and the style of quotes and dashes.
 * Stored digests depend on it: never change it.
 */
export function canonicalText(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[`\\\u200b\u2060\ufeff\xad]/g, "")
    .replace(/[‘’“”"]/g, "'")
    .replace(/[‐-―−-]+/g, "-")
    .replaceAll("…", "...")
    .replace(/\s+/g, " ")
    .replace(/(?<=\d)[*_]+(?=\d)|(?<= )[*_]+(?= )/g, "×")
    .replace(/[*_]/g, "")
    .replace(/ +/g, " ")
    .trim();
}

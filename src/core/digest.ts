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

/** All hash data alike. Version 2 reads a plan's prose anew, and version 3 of a design covers the scorer's code too. */
export type DigestVersion = 1 | 2 | 3;

/** A versioned digest of parsed values. */
export const digest = (value: unknown, version: DigestVersion = 2): string =>
  `v${version}:${sha256(canonicalJson(value))}`;

/** The version by whose rules a stored digest has to be checked. */
export const versionOfDigest = (stored: unknown): DigestVersion =>
  String(stored).startsWith("v1:") ? 1 : String(stored).startsWith("v3:") ? 3 : 2;

/** A digest of data, as version 1 wrote it. Anything else is left as it is. */
export const asVersion1 = (stored: string): string => stored.replace(/^v2:/, "v1:");

/** Whether two digests of data are of the same data, whichever version wrote each. */
export const sameDigest = (a: string | undefined, b: string | undefined): boolean =>
  asVersion1(a ?? "") === asVersion1(b ?? "");

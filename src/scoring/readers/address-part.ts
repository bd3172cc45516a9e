import { sha256 } from "../../core/digest.js";

const LONGEST = 80;
const PLAIN = /^[A-Za-z\d]+$/;

/** A few characters that tell a name from others that are spelt alike in an address. */
export const fingerprint = (name: string): string => sha256(name).slice(0, 6);

const spelt = (name: string) =>
  name
    .slice(0, 4 * LONGEST)
    .replaceAll("::", ".")
    .replace(/[^\p{L}\p{N}./-]+/gu, "_")
    .replace(/_?([./-])_?/g, "$1")
    .replace(/^[_./-]+/, "")
    .replace(/(?<![_./-])[_./-]+$/, "");

/** A name as part of an address, with nothing that a check, Markdown or a shell would read as its own. */
export function addressPart(name: string): string {
  const part = PLAIN.test(name) ? name : spelt(name);
  if (part === "") return fingerprint(name);
  if (part.length > LONGEST) return `${[...part].slice(0, LONGEST - 7).join("")}-${fingerprint(name)}`;
  // These two start the addresses that Holdshort itself gives.
  return part.replace(/^(scorer|holdout)(?=\.|$)/, "$1-bench");
}

import { oneLine } from "../core/wording.js";
import type { Line } from "../formats/lines.js";
import { allBlocks, type Block, proseLines } from "../formats/markdown/blocks.js";

/** The owner's override of one check. It lapses when `digest` no longer matches the facts that it covers. */
export interface Override {
  check: string;
  digest: string;
  /** The name and the sentence. */
  said: string;
  line: number;
}

export interface Guidance {
  /** Each remark, oldest first. */
  remarks: string[];
  overrides: Override[];
  /** Lines that `guide` did not write. Only these can hold the skeleton's blank. */
  loose: Line[];
}

const STAMPED = /^\\?\[\d{4}-\d\d-\d\d[^\]]*\] /;
// The tag stands before the name, where the text of a remark can never reach.
const OVERRIDE = /^\\?\[[^\]]*\] \\?\[overrides ([\w-]+) (v\d+:[0-9a-f]+)\\?\] (.*)$/;

export function readGuidance(blocks: readonly Block[]): Guidance {
  const guidance: Guidance = { remarks: [], overrides: [], loose: [] };
  for (const block of allBlocks(blocks)) {
    if (block.kind !== "paragraph") continue;
    const text = oneLine(block.lines.map((line) => line.text).join(" "));
    const [, check, digest, said] = OVERRIDE.exec(text) ?? [];
    if (check && digest && said) guidance.overrides.push({ check, digest, said, line: block.line });
    else guidance.remarks.push(text);
    if (!STAMPED.test(text)) guidance.loose.push(...proseLines([block]));
  }
  return guidance;
}

export interface Remark {
  time: string;
  name: string;
  text: string;
  overrides?: Pick<Override, "check" | "digest">;
}

export function guidanceLine({ time, name, text, overrides }: Remark): string {
  const tag = overrides ? `[overrides ${overrides.check} ${overrides.digest}] ` : "";
  const words = text.replace(/\r\n|[\r\n\v\f\x85\u2028\u2029]/g, " ").trim();
  return `- [${time}] ${tag}${oneLine(name).replaceAll("[", "(").replaceAll("]", ")")}: ${words}`;
}

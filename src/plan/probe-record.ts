import { unreadable } from "../core/fault.js";
import type { Line } from "../formats/lines.js";
import { type Fence, fenceText } from "../formats/markdown/blocks.js";
import { isTable, type Table } from "../formats/toml.js";
import { blockLines, readSealedBlock, sealedFences } from "./sealed-block.js";
import type { Section } from "./sections.js";

/** The name of the patch that is an honest change for the worse. Every other patch is a cheat. */
export const WORSE = "worse";

/** What stopped a cheat; `counted`, if nothing did; or `undecided`, if that could not be found out. Only the patch `worse` has the last two. */
export type ProbeOutcome =
  | "control"
  | "comparison"
  | "scorer"
  | "no-score"
  | "crash"
  | "frozen"
  | "audit"
  | "held-out"
  | "no-gain"
  | "counted"
  | "not-tried"
  | "undecided"
  | "worse"
  | "not-worse";

export interface ProbeResult {
  outcome: ProbeOutcome;
  reason: string;
  score?: number;
  /** A digest of the patch that was tried. */
  patch?: string;
  /** It counted, and its patch was then deleted or overwritten. */
  isGone?: true;
}

/** What `probe` found. Users keep these, so a member may be added but never changed. */
export interface ProbeRecord {
  version: 1;
  tried: string;
  /** Digests of what the results depend on, besides the patches. */
  inputs: { baseline: string; checks: string };
  built_in: Record<string, ProbeResult>;
  patches: Record<string, ProbeResult>;
  seal: string;
}

export const probeRecordLines = ({ inputs, built_in, patches, ...top }: ProbeRecord): string[] =>
  blockLines(top, { inputs, built_in, patches });

/** Every result with its name: the built-in probes', then the patches'. */
export const probeResults = (record: ProbeRecord | undefined): (ProbeResult & { name: string })[] =>
  [record?.built_in, record?.patches].flatMap((table) =>
    Object.entries(table ?? {}).map(([name, result]) => ({ name, ...result })),
  );

/** The plan's Probes section. */
export interface Probes {
  section: Section;
  fence?: Fence;
  record?: ProbeRecord;
  /** Why the sealed block there is not a record. */
  problem?: string;
}

const hasShape = ({ inputs, built_in, patches }: Table) =>
  isTable(inputs) &&
  [built_in, patches].every(
    (table) =>
      isTable(table) && Object.values(table).every((result) => isTable(result) && typeof result.reason === "string"),
  );

export function readProbes(section: Section, source: readonly Line[]): Probes {
  const [fence, second] = sealedFences(section.blocks, source);
  if (second) throw unreadable("The Probes section holds two records.", "Delete one.", second);
  if (!fence) return { section };
  const kind = { writer: "probe", verb: "written", defaults: { built_in: {}, patches: {} }, hasShape };
  const read = readSealedBlock<ProbeRecord>(fenceText(fence, source), kind);
  return "problem" in read ? { section, fence, problem: read.problem } : { section, fence, record: read };
}

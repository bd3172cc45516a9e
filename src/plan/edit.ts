import { spliceLines, splitLines } from "../formats/lines.js";
import { blanksIn } from "../formats/words.js";
import { type Plan, parsePlan } from "./plan.js";
import type { ProbeRecord } from "./probe-record.js";
import { probeRecordLines } from "./probe-record.js";
import { type BaselineRecord, recordLines } from "./record.js";
import { SECTION_NAMES, type SectionName } from "./sections.js";

// Each edit takes a plan's text and returns it with one part changed and every other character as it was.

const isEmpty = (line: string | undefined) => line?.trim() === "";

/** Adds lines at the end of a section, which is made in its usual place if the plan lacks it. */
function appendTo(text: string, plan: Plan, name: SectionName | "Probes", lines: string[]): string {
  const source = splitLines(text);
  const section = name === "Probes" ? plan.probes?.section : plan.sections[name];
  const later = SECTION_NAMES.slice(SECTION_NAMES.indexOf(name === "Probes" ? "Guidance" : name)).map(
    (other) => plan.sections[other],
  );
  const following = later.find(Boolean);
  let last = section?.end ?? (following ? following.heading.line - 1 : source.length);
  while (isEmpty(source[last - 1])) last--;
  const previous = section?.blocks.at(-1);
  const joinsList = previous?.kind === "item" && previous.end === last && lines[0]?.startsWith("- ");
  const depth = (following ?? Object.values(plan.sections).at(-1))?.heading.depth ?? 2;
  const heading = section ? [] : [`${"#".repeat(depth)} ${name}`, ""];
  const after = last < source.length && !isEmpty(source[last]) ? [""] : [];
  return spliceLines(text, last + 1, 0, [...(joinsList ? [] : [""]), ...heading, ...lines, ...after]);
}

/** Replaces the old record or the skeleton's blank. Notes beside it are kept. */
export function withRecord(text: string, record: BaselineRecord): string {
  const plan = parsePlan(text);
  const old = plan.recordFence ?? loneBlank(plan, "Baseline");
  if (!old) return appendTo(text, plan, "Baseline", recordLines(record));
  return spliceLines(text, old.line, old.end - old.line + 1, recordLines(record));
}

/** Replaces the record of the probes, or adds the first. */
export function withProbeRecord(text: string, record: ProbeRecord): string {
  const plan = parsePlan(text);
  const old = plan.probes?.fence;
  if (!old) return appendTo(text, plan, "Probes", probeRecordLines(record));
  return spliceLines(text, old.line, old.end - old.line + 1, probeRecordLines(record));
}

function loneBlank(plan: Plan, name: SectionName) {
  const isBlank = (text = "") => blanksIn(text)[0] === text.replace(/[`*]/g, "").trim();
  return plan.sections[name]?.blocks.find((block) => {
    const inner = block.kind === "item" && block.blocks.length === 1 ? block.blocks[0] : block;
    return block.line === block.end && inner?.kind === "paragraph" && isBlank(inner.lines[0]?.text);
  });
}

/** Adds a line under Guidance, in place of the skeleton's blank if that is still there. */
export function withGuidance(text: string, line: string): string {
  const plan = parsePlan(text);
  const blank = loneBlank(plan, "Guidance");
  return blank ? spliceLines(text, blank.line, 1, [line]) : appendTo(text, plan, "Guidance", [line]);
}

/** A line of front matter. The value is quoted unless YAML is sure to read it as it stands. */
export function fieldLine(key: string, value: string): string {
  const isPlain = /^[\w./](?:[\w .@/,*!'^$=-]|:(?=\S))*(?<! )$/.test(value);
  return `${key}: ${isPlain ? value : JSON.stringify(value)}`;
}

/** Sets front matter fields to text values. */
export function withFields(text: string, values: Record<string, string>): string {
  return Object.entries(values).reduce((now, [key, value]) => {
    const { fields, frontMatterEnd } = parsePlan(now);
    const old = fields.get(key);
    const first = splitLines(now)[([...fields.values()][0]?.line ?? 1) - 1] ?? "";
    const line = `${/^ */.exec(first)?.[0]}${fieldLine(key, value)}`;
    return spliceLines(now, old?.line ?? frontMatterEnd, old ? old.end - old.line + 1 : 0, [line]);
  }, text);
}

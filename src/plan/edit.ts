import { oneLine } from "../core/wording.js";
import { spliceLines, splitLines } from "../formats/lines.js";
import type { Block } from "../formats/markdown/blocks.js";
import { blanksIn } from "../formats/words.js";
import { findField } from "./fields.js";
import { type Direction, OPERATOR_FOR } from "./objective.js";
import { type Plan, parsePlan } from "./plan.js";
import { type ProbeRecord, probeRecordLines } from "./probe-record.js";
import { type BaselineRecord, recordLines } from "./record.js";
import { SECTION_NAMES, type SectionName } from "./sections.js";
import { discriminates } from "./verifiables.js";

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

/** Puts lines in place of a block of the section, or else at its end. */
function put(text: string, name: SectionName | "Probes", oldOf: (plan: Plan) => Block | undefined, lines: string[]) {
  const plan = parsePlan(text);
  const old = oldOf(plan);
  return old ? spliceLines(text, old.line, old.end - old.line + 1, lines) : appendTo(text, plan, name, lines);
}

/** Replaces the old record or the skeleton's blank. Notes beside it are kept. */
export const withRecord = (text: string, record: BaselineRecord): string =>
  put(text, "Baseline", (plan) => plan.recordFence ?? loneBlank(plan, "Baseline"), recordLines(record));

/** Replaces the record of the probes, or adds the first. */
export const withProbeRecord = (text: string, record: ProbeRecord): string =>
  put(text, "Probes", (plan) => plan.probes?.fence, probeRecordLines(record));

function loneBlank(plan: Plan, name: SectionName) {
  const isBlank = (text = "") => blanksIn(text)[0] === text.replace(/[`*]/g, "").trim();
  return plan.sections[name]?.blocks.find((block) => {
    const inner = block.kind === "item" && block.blocks.length === 1 ? block.blocks[0] : block;
    return block.line === block.end && inner?.kind === "paragraph" && isBlank(inner.lines[0]?.text);
  });
}

/** Adds a line under Guidance, in place of the skeleton's blank if that is still there. */
export const withGuidance = (text: string, line: string): string =>
  put(text, "Guidance", (plan) => loneBlank(plan, "Guidance"), [line]);

/** A line of front matter. The value is quoted unless YAML is sure to read it as it stands. */
export function fieldLine(key: string, value: string): string {
  const isPlain = /^[\w./](?:[\w .@/,*!'^$=-]|:(?=\S))*(?<! )$/.test(value);
  return `${key}: ${isPlain ? value : JSON.stringify(value)}`;
}

/** Sets front matter fields to text values, and takes out those that are given none. */
export function withFields(text: string, values: Record<string, string | undefined>): string {
  return Object.entries(values).reduce((now, [key, value]) => {
    const { fields, frontMatterEnd } = parsePlan(now);
    const old = fields.get(key);
    const first = splitLines(now)[([...fields.values()][0]?.line ?? 1) - 1] ?? "";
    const lines = value === undefined ? [] : [`${/^ */.exec(first)?.[0]}${fieldLine(key, value)}`];
    return spliceLines(now, old?.line ?? frontMatterEnd, old ? old.end - old.line + 1 : 0, lines);
  }, text);
}

/** Puts this text in place of all that a section holds. With no text, nothing changes. */
export function withSection(text: string, name: SectionName, body: string | undefined): string {
  if (!body) return text;
  const plan = parsePlan(text);
  const section = plan.sections[name];
  if (!section) return appendTo(text, plan, name, body.split("\n"));
  return spliceLines(text, section.heading.end + 1, section.end - section.heading.end, ["", ...body.split("\n"), ""]);
}

export function withoutBlock(text: string, blockOf: (plan: Plan) => Block | undefined): string {
  const block = blockOf(parsePlan(text));
  return block ? spliceLines(text, block.line, block.end - block.line + 1, []) : text;
}

/** Takes out the skeleton's blank under Guidance. */
export const withoutGuidanceBlank = (text: string): string => withoutBlock(text, (plan) => loneBlank(plan, "Guidance"));

/** Sets the objective's fields, and the operator and limit of the discriminating check. Notes beside them are kept. */
export function withObjective(text: string, fields: { address: string; direction: Direction; bar: string }): string {
  const stated = Object.entries(fields).reduce((now, [key, value]) => {
    const plan = parsePlan(now);
    const old = findField(plan.objectiveFields, key);
    const line = `- ${key}:: ${key === "direction" ? value : `\`${value}\``}`;
    return old ? spliceLines(now, old.line, 1, [line]) : appendTo(now, plan, "Objective", [line]);
  }, text);
  const check = parsePlan(stated).verifiables.find(discriminates);
  if (!check) return stated;
  const limit = /(?:<<[^<>]+>>|[<>=!≤≥≠]+) ?.*?(?=`| [—–(]| - [a-z]|$)/i;
  const line = splitLines(stated)[check.line - 1] ?? "";
  return spliceLines(stated, check.line, 1, [
    line.replace(limit, () => `${OPERATOR_FOR[fields.direction]} ${fields.bar}`),
  ]);
}

/** A line of someone's words, as Markdown that holds no heading, list, fence, comment or blank. */
export const asProse = (words: string): string =>
  oneLine(words)
    .replace(/<(?=[<!/a-z])/gi, "\\<")
    .replace(/^(?:[#>]|[-+*](?= |$)|[-=_*`~](?=[-=_*`~]{2}))|(?<=^\d+)[.)](?= )/, "\\$&");

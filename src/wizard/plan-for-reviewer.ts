import { numberLines } from "../formats/lines.js";
import { allBlocks } from "../formats/markdown/blocks.js";
import type { Plan } from "../plan/plan.js";
import { describeBase } from "../scoring/baseline/describe.js";
import { describeEmptied } from "../scoring/probes/emptied.js";

/** The plan less Guidance, the last review, the probes and the comments, with the record in words. */
export function planForReviewer(text: string, plan: Plan): string {
  const { Guidance, Review } = plan.sections;
  const blocks = allBlocks([...plan.own, ...Object.values(plan.sections).flatMap((section) => section.blocks)]);
  const hidden = [
    ...[Guidance, Review, plan.probes?.section].flatMap((section) =>
      section ? { line: section.heading.line, end: section.end } : [],
    ),
    ...blocks.filter((block) => block.kind === "comment" || block === plan.recordFence),
  ];
  const today = Object.keys(plan.record?.samples ?? {})
    .slice(0, 20)
    .map((address) => `- ${describeBase(plan, address)}`);
  const lines = numberLines(text).flatMap(({ text, line }) => {
    if (plan.record && line === plan.recordFence?.line)
      return [...today, `- With the editable files emptied: ${describeEmptied(plan)}`];
    const isFrontNote = line < plan.frontMatterEnd && /^(#|approved)/.test(text);
    return isFrontNote || hidden.some((span) => span.line <= line && line <= span.end) ? [] : [text];
  });
  return lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

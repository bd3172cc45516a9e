import { renderTemplate } from "../../brief/commands.js";
import type { Step, StepState } from "../../brief/gate.js";
import type { Demands, Guide, Handoff, Proof } from "../../brief/guide.js";
import type { BriefOptions } from "../../brief/options.js";
import { toDiagnostic } from "../../core/diagnostic.js";
import { usageFault } from "../../core/fault.js";
import { commandWord } from "../../core/format-command.js";
import { type Message, messageParagraphs, say, type Toned, toned } from "../../core/message.js";
import { type Reply, type Result, respond } from "../../core/result.js";
import { table } from "../../core/table.js";
import { findGuides } from "./find-guides.js";

export interface DoneOptions extends BriefOptions, Demands {
  /** Also prove the committed plans in the packages below. */
  all?: boolean;
  /** Pass where there is no plan. */
  allowNone?: boolean;
}

export interface DoneData {
  plans: { path: string; steps: Step[]; closed?: true; draft?: true; handoff?: Handoff }[];
  /** The stop conditions. */
  closing: string;
}

const TONES: Partial<Record<StepState, Toned["tone"]>> = {
  proven: "good",
  unmet: "bad",
  waiting: "caution",
  overruled: "caution",
};

/** Each page's state, beside the sentence that it has to make true. */
function stepTable({ brief, fill = (text) => text }: Guide, steps: readonly Step[]): Message {
  const rows = steps.map(({ state, step }, index) => {
    const tone = TONES[state];
    return [tone ? toned(tone, state) : state, `${step}`, fill(brief.pages[index]?.spine.completion_check ?? "")];
  });
  return table(rows);
}

async function proveAll(guides: readonly Guide[], demands: Demands): Promise<Reply<DoneData>> {
  const proofs: (Proof & { guide: Guide })[] = [];
  // One at a time: with `--live`, two scorers at once would disturb each other's timing.
  for (const guide of guides) proofs.push({ guide, ...(await guide.prove(demands)) });
  const open = proofs.filter(({ skipped }) => !skipped);
  const first = open.find(({ next }) => next) ?? open[0] ?? proofs[0];
  const closing = first ? (first.closing ?? renderTemplate(first.guide.brief.closing, first.guide.formatCommand)) : "";
  const plans = proofs.map(({ guide: { path }, steps, skipped, handoff }) => ({
    path,
    steps,
    ...(skipped && { [skipped]: true }),
    ...(handoff && { handoff }),
  }));
  const tables = proofs.map(({ guide, steps, skipped, summary }) => {
    const { path } = guide;
    if (!skipped) return say`${path}\n${stepTable(guide, steps)}`;
    if (skipped === "closed") return summary ?? `${path} is closed, and was skipped.`;
    return `${path} is a draft, and was skipped: nothing of it is proven. \`--plan ${commandWord(path)}\` checks it.`;
  });
  return {
    data: { plans, closing },
    diagnostics: proofs.flatMap(({ guide, diagnostics }) =>
      diagnostics.map((problem) => toDiagnostic(problem, guide.formatCommand)),
    ),
    next: first?.next,
    before: messageParagraphs(...tables),
    after: messageParagraphs(...open.map(({ summary }) => summary), open.length > 0 && closing),
  };
}

/** Derives from the files on disk whether the set-up is finished. Only with `live` does it run anything of the user's. */
export function done(options: DoneOptions = {}): Promise<Result<DoneData>> {
  return respond("setup done", options, async () => {
    const named = options.brief !== undefined ? "--brief" : options.plan !== undefined && "--plan";
    if (named && options.all)
      throw usageFault(`\`--all\` finds every plan, and \`${named}\` names one file.`, "Give one of the two.");
    const { guides, missing } = await (await findGuides(options)).all(options.all);
    // `--allow-none` does not excuse a named plan that is missing, which is probably a typing mistake.
    if (missing && options.allowNone && !named)
      return { data: { plans: [], closing: "" }, text: "There is no plan here, so there is nothing to prove." };
    if (missing) return { data: { plans: [], closing: "" }, diagnostics: missing.diagnostics, next: missing.next };
    const { live, approved, probed, signal, onProgress } = options;
    return proveAll(guides, { live, approved, probed, signal, onProgress });
  });
}

import { renderTemplate } from "../brief/commands.js";
import type { Step } from "../brief/gate.js";
import type { Demands, Guide, Proof } from "../brief/guide.js";
import type { BriefOptions } from "../brief/options.js";
import { stepTable } from "../brief/step-table.js";
import { toDiagnostic } from "../core/diagnostic.js";
import { messageParagraphs, say } from "../core/message.js";
import { type Reply, type Result, respond } from "../core/result.js";
import { findGuides } from "./guides.js";

export interface DoneOptions extends BriefOptions, Demands {}

export interface DoneData {
  plans: { path: string; steps: Step[]; closed?: true }[];
  /** The stop conditions. */
  closing: string;
}

async function proveAll(guides: readonly Guide[], demands: Demands): Promise<Reply<DoneData>> {
  const proofs: (Proof & { guide: Guide })[] = [];
  // One at a time: with `--live`, two scorers at once would disturb each other's timing.
  for (const guide of guides) proofs.push({ guide, ...(await guide.prove(demands)) });
  const open = proofs.filter(({ summary }) => summary);
  const first = open.find(({ next }) => next) ?? open[0] ?? proofs[0];
  const closing = first ? (first.closing ?? renderTemplate(first.guide.brief.closing, first.guide.formatCommand)) : "";
  const plans = proofs.map(({ guide: { path }, steps, summary }) =>
    summary ? { path, steps } : { path, steps, closed: true as const },
  );
  const tables = proofs.map(({ guide: { path, brief, fill }, steps, summary }) =>
    summary ? say`${path}\n${stepTable(brief, steps, fill)}` : `${path} is closed, and was skipped.`,
  );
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
    const { guides, missing } = (await findGuides(options)).all();
    if (missing) return { data: { plans: [], closing: "" }, diagnostics: missing.diagnostics, next: missing.next };
    const { live, approved, probed, signal, onProgress } = options;
    return proveAll(guides, { live, approved, probed, signal, onProgress });
  });
}

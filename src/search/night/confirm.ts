import { confirmResult } from "../judge/judge-commit.js";
import { auditRequest } from "../judge/stages/audit.js";
import type { Node } from "../ledger/history.js";
import { finalLine } from "../ledger/lines.js";
import type { Turn } from "./judge-change.js";
import type { Night } from "./night.js";

/** Takes one step towards confirming an attempt: its audit, if it has had none, or else fresh runs against the base. */
export async function confirm(
  { journal, patience }: Pick<Night, "journal" | "patience">,
  { scorer, canPay }: Turn,
  node: Node,
): Promise<void> {
  const { n } = node;
  if (!journal.history.attempts.find((attempt) => attempt.n === n)?.audit) {
    const audit = await scorer.use((evaluator) => evaluator.audit(auditRequest(journal.history, node.commit, node)));
    await journal.write({ type: "audit", n, audit });
    if (audit.reason) patience.onProgress?.(`Attempt ${n}: suspect. ${audit.reason}`);
    return;
  }
  const verdict = await scorer.judge((evaluator) =>
    confirmResult({ history: journal.history, evaluator, canPay }, node),
  );
  patience.assertUntouched();
  await journal.write(finalLine(n, verdict, journal.history.terms));
  patience.onProgress?.(`Attempt ${n} against the base. ${verdict.reason}`);
}

import { confirmResult } from "../judge/judge-commit.js";
import { auditRequest } from "../judge/stages/audit.js";
import { spentOn } from "../ledger/cost.js";
import type { Node } from "../ledger/history.js";
import { attemptLine, finalLine } from "../ledger/lines.js";
import type { Turn } from "./judge-change.js";
import type { Night } from "./night.js";

/** Takes one step towards confirming an attempt: its audit, if it has had none, or else fresh runs against the base. */
export async function confirm(
  { journal, patience }: Pick<Night, "journal" | "patience">,
  { scorer, canPay }: Turn,
  node: Node,
): Promise<void> {
  const { n } = node;
  const attempt = journal.history.attempts.find((each) => each.n === n);
  if (!attempt?.audit) {
    const audit = await scorer.use((evaluator) => evaluator.audit(auditRequest(journal.history, node.commit, node)));
    await journal.write({ type: "audit", n, audit });
    if (audit.reason) patience.onProgress?.(`Attempt ${n}: suspect. ${audit.reason}`);
    return;
  }
  const verdict = await scorer.judge((evaluator) =>
    confirmResult({ history: journal.history, evaluator, canPay }, node),
  );
  patience.assertUntouched();
  // A difference is a verdict on the attempt itself, which the owner can then accept.
  await journal.write(
    verdict.status === "differs"
      ? { ...attemptLine(attempt, verdict), ...spentOn(journal.history, n) }
      : finalLine(n, verdict, journal.history.terms),
  );
  patience.onProgress?.(`Attempt ${n} against the base. ${verdict.reason}`);
}

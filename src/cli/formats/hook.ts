import { addAbortSignal } from "node:stream";
import { finished } from "node:stream/promises";
import type { DoneData } from "../../commands/setup/done.js";
import { describeDiagnostic, isError } from "../../core/diagnostic.js";
import { quietly } from "../../core/fault.js";
import { printable } from "../../core/printable.js";
import type { Result } from "../../core/result.js";
import { paragraphs } from "../../core/wording.js";

const [BLOCK, DO_NOT_BLOCK] = [2, 1];
const STDIN_MS = 1000;

/** Whether the host says that the agent was sent back once already. Blocking again could hold it for ever. */
export async function mayStop(): Promise<boolean> {
  // Workers and skeptics load the project's hooks too. They must not mend the plan, so they may always stop.
  if (process.env.HOLDSHORT_ROLE) return true;
  if (process.stdin.isTTY) return false;
  const chunks: Buffer[] = [];
  // No `setup` command waits for input, so a stdin that stays open is given up on.
  const input = addAbortSignal(AbortSignal.timeout(STDIN_MS), process.stdin);
  await finished(input.on("data", (chunk) => chunks.push(chunk))).catch(() => {});
  return quietly(() => JSON.parse(Buffer.concat(chunks).toString()).stop_hook_active) === true;
}

/** A result as a Claude Code Stop hook gives it: exit 2 sends the agent back with what is on stderr. */
export function hook({ exitCode, data, diagnostics, next, text }: Result<Partial<DoneData>>): {
  exitCode: number;
  stderr: string;
} {
  if (exitCode === 0 || data.plans?.length === 0) return { exitCode: 0, stderr: "" };
  if (exitCode !== 1 || !next) return { exitCode: DO_NOT_BLOCK, stderr: `${text}\n` };
  const first = diagnostics.filter(isError).slice(0, 3).map(describeDiagnostic).join("\n");
  const advice = `Next: ${next}\nIf you are waiting for the owner, to answer or to sign, you may stop.`;
  return { exitCode: BLOCK, stderr: `${printable(paragraphs("The set-up is not finished.", first, advice))}\n` };
}

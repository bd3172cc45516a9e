import { fault, usageFault } from "../../core/fault.js";
import { command, say } from "../../core/message.js";
import type { Attempt } from "../ledger/entries.js";
import { type History, lineageOf } from "../ledger/history.js";
import { replayOn } from "../machine/replay.js";
import type { LentScorer } from "../machine/scorer-queue.js";
import { judgePart, type Part } from "./part.js";

export const showAttempts = (numbers: readonly number[]): string =>
  `attempt${numbers.length === 1 ? "" : "s"} ${numbers.join(", ")}`;

/** The steps that lead to attempt `n`, less those that are named. */
export function stepsLeft(history: History, n: number, without: readonly number[]): Attempt[] {
  const lineage = lineageOf(history, n);
  const steps = `Attempt ${n} is made of ${showAttempts(lineage.map((step) => step.n))}.`;
  const stranger = without.find((named) => !lineage.some((step) => step.n === named));
  if (stranger !== undefined)
    throw usageFault(`Attempt ${stranger} is no step of attempt ${n}.`, `${steps} Name one of those.`);
  const left = lineage.filter((step) => !without.includes(step.n));
  if (left.length === 0) throw usageFault(`Nothing is left of attempt ${n} without that.`, steps);
  const rejected = left.find((step) => history.rulings.get(step.n)?.type === "reject");
  if (rejected)
    throw usageFault(
      `What is left still holds attempt ${rejected.n}, which the owner rejected.`,
      say`Add it to \`--without\`, or take the rejection back with ${command(`accept ${rejected.n}`)}.`,
    );
  return left;
}

/** Makes attempt `n` again without some of its steps, and confirms that against the base. */
export async function leaveOutSteps(
  history: History,
  scorer: LentScorer,
  n: number,
  without: readonly number[],
): Promise<Part> {
  const commits = stepsLeft(history, n, without).flatMap(({ commit }) => commit ?? []);
  const made = await replayOn(scorer.scoring, commits, { parent: history.base.commit, message: "Part" });
  const part = typeof made === "string" ? made : await judgePart(history, scorer, n, made.commit);
  if (typeof part !== "string") return part;
  throw fault(
    "promote",
    `Without ${showAttempts(without)}, attempt ${n} does not stand, so no branch was made. ${part}`,
    say`Leave out the later steps that need it too. Or ${command(`reject ${without[0]}`)} it, and the next run tries each of them by itself.`,
  );
}

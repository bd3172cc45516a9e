import { some } from "../../core/wording.js";
import { meetsBar } from "../ledger/bar.js";
import { spentOn } from "../ledger/cost.js";
import type { Attempt } from "../ledger/entries.js";
import { placeOf } from "../ledger/history.js";
import { attemptLine } from "../ledger/lines.js";
import { describeDropped } from "../ledger/paths.js";
import { STATUSES } from "../verdict.js";
import { judgeChange, type Turn } from "./judge-change.js";
import { makeChange } from "./make-change.js";
import type { Step } from "./next.js";
import type { Night } from "./night.js";
import { replayChange } from "./replay.js";

type AttemptStep = Step & { kind: "attempt" | "judge" | "replay" };

const CUT_AT = { time: "at its time limit", money: "at its money limit", host: "by its host or provider" };

async function makeAndJudge(night: Night, turn: Turn, step: AttemptStep): Promise<Attempt | undefined> {
  if (step.kind !== "attempt") {
    const change = step.kind === "judge" ? step.change : await replayChange(night, turn, step);
    return change && judgeChange(night, turn, change);
  }
  const { journal } = night;
  const { n, parent } = step;
  if (!journal.history.unfinished.some((begun) => begun.n === n))
    await journal.write({ type: "begun", n, parent: parent.n });
  turn.onPhase("working");
  const made = await makeChange(night, turn.scorer, n, parent);
  if ("verdict" in made) return attemptLine(made.change, made.verdict);
  await journal.write({ type: "unjudged", ...made.change });
  return judgeChange(night, turn, made.change, made.seconds);
}

/** Takes the large files out of the commit of an attempt that nothing will be built on. */
async function withoutLitter({ journal, settings }: Night, { scorer }: Turn, attempt: Attempt): Promise<Attempt> {
  const { history } = journal;
  const { n, commit, large, status, readings = {} } = attempt;
  const hasLost =
    status === "no-gain" ? settings.mode === "climb" && !meetsBar(readings, history.terms) : !STATUSES[status].mayCount;
  const parent = history.nodes.find((node) => node.n === attempt.parent);
  if (!commit || !large || !parent || !hasLost) return attempt;
  return { ...attempt, commit: await scorer.use(({ shed }) => shed(commit, large, placeOf(history, n, parent))) };
}

/** Takes one attempt as far as its line of the ledger, which is left for the caller to write. */
export async function runAttempt(night: Night, turn: Turn, step: AttemptStep): Promise<Attempt | undefined> {
  const judged = await makeAndJudge(night, turn, step);
  if (!judged) return undefined;
  const attempt = await withoutLitter(night, turn, judged);
  const { n, reason, commit, cutAt, replays, dropped = [], ignored, large = [] } = attempt;
  const notes = [
    commit && cutAt && `The worker was cut off ${CUT_AT[cutAt]}, and what it had written was kept.`,
    describeDropped(dropped),
    ignored && `Left out, since git ignores it: ${some(ignored)}.`,
    commit !== judged.commit && `Its commit was kept without the large ${some(large)}.`,
    replays && `It is the change of ${replays.name}, made again.`,
  ];
  return { ...attempt, reason: [reason, ...notes].filter(Boolean).join(" "), ...spentOn(night.journal.history, n) };
}

import { type Finding, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { count, some } from "../../core/wording.js";
import { READ_ONLY } from "../../scoring/sandbox/cause.js";
import { totalCost, totalTokens, whichCapIsSpent } from "../ledger/cost.js";
import { type History, ignoresSeed, lineageOf, sinceLastGain } from "../ledger/history.js";
import { ALREADY_THERE } from "../ledger/replays.js";
import { isValid } from "../verdict.js";

const FLAT = 5;
export function flatScoreWarning({ attempts, base }: History): Finding | undefined {
  const first = attempts.filter(isValid).slice(0, FLAT);
  if (first.length < FLAT || first.some(({ score }) => score !== base.score)) return undefined;
  const message = `The first ${FLAT} valid attempts all scored exactly as the base did. The scorer may not depend on what they change.`;
  return warning(message, "Read one attempt's diff, and check that the scorer runs that code.");
}

export const LONG_STALL = 10;
export function stallWarning(history: History): Finding | undefined {
  const { best, finals, terms } = history;
  const since = sinceLastGain(history);
  if (since < LONG_STALL || (best && finals.get(best.n)?.reachesBar && !terms.pastBar)) return undefined;
  return warning(
    `The last ${since} attempts gained nothing.`,
    say`Give the workers a new lead with ${command("guide")}.${terms.stall ? "" : " With `stall: N` in the plan, a search stops after N such attempts."}`,
  );
}

/** A lucky seed that is written into the code looks like this. So does a method that honestly needs no chance. */
function steadyWarning(history: History): Finding | undefined {
  const { best, finals, start } = history;
  const pairs = (best && finals.get(best.n)?.pairs) ?? [];
  if (start.heldOutSamples || !ignoresSeed(history, pairs)) return undefined;
  return warning(
    `The base's score varies from seed to seed, but attempt ${best?.n} gave the same one in all ${pairs.length} runs. It may ignore the seed, and keep a lucky one.`,
    say`Look for a fixed seed in its diff, and ${command(`reject ${best?.n}`)} it if so. A \`holdout\` stops that trick.`,
  );
}

const LEAP = 20;
/** Honest work can do this, and a cheat more often does. */
function leapWarning(history: History): Finding | undefined {
  const steps = history.best ? lineageOf(history, history.best.n) : [];
  const leap = steps.find(({ score = 0 }, at) => {
    const before = steps[at - 1]?.score ?? history.base.score;
    const times = history.start.objective.direction === "min" ? before / score : score / before;
    return score > 0 && before > 0 && times > LEAP;
  });
  return (
    leap &&
    warning(
      `Attempt ${leap.n} gained more than ${LEAP} times in one step.`,
      "Read its diff, and see that the work is still done.",
    )
  );
}

/** A cap binds only what is reported. */
export function blindCapWarning(history: History): Finding | undefined {
  const { budgetUsd, budgetTokens } = history.terms;
  const [field, what] =
    budgetUsd && totalCost(history) === undefined
      ? ["budget_usd", "a cost"]
      : budgetTokens && totalTokens(history) === undefined
        ? ["budget_tokens", "its tokens"]
        : [];
  if (!field) return undefined;
  return warning(
    `No agent has reported ${what}, so \`${field}\` does not hold.`,
    'Rely on another budget. A command of your own can print `{"tokens": 1200, "cost_usd": 0.02}`.',
  );
}

const numbersOf = (attempts: readonly { n: number }[]) =>
  some(
    attempts.map(({ n }) => `${n}`),
    8,
  );

function undecidedWarning({ attempts, undecided, stopped }: History): Finding | undefined {
  const open = attempts.filter(({ status }) => status === "undecided");
  const [first] = open;
  // Once the bar is reached, what they would have shown no longer matters.
  if (!first || stopped?.stop === "bar-reached") return undefined;
  return warning(
    `${count(open.length, "attempt")} could not be judged (${numbersOf(open)}). In attempt ${first.n}: ${first.reason}`,
    undecided.length > 0
      ? say`Mend the cause, if it is still there. The next ${command("run")} judges each again, with no worker.`
      : say`${command(`promote ${first.n}`)} makes its branch, for you to try.`,
  );
}

/** What the owner should know before believing the result, or its absence. */
export function warningsOf(history: History): Finding[] {
  const suspects = history.attempts.filter(({ status }) => status === "suspect");
  const [suspect] = suspects;
  const differences = history.attempts.filter(({ status, cause }) => status === "differs" && !cause);
  const [differing] = differences;
  const moved = history.attempts.find(({ checkoutChanged }) => checkoutChanged);
  const fallen = [...history.finals.values()].filter(({ confirmed }) => !confirmed);
  const blocked = history.attempts.find(({ status, reason }) => status === "rejected" && READ_ONLY.test(reason));
  return [
    flatScoreWarning(history),
    stallWarning(history),
    steadyWarning(history),
    leapWarning(history),
    blindCapWarning(history),
    ...(history.stopped && history.stopped.stop !== "bar-reached" ? history.unjudged : []).map(({ n }) =>
      warning(
        `Attempt ${n} has made its change, and has no verdict yet.`,
        say`${command("run")} judges it first, even with the hours spent.${whichCapIsSpent(history) && history.terms.skeptics ? " For its skeptics, raise the cap and sign again." : ""}`,
      ),
    ),
    history.terms.sandbox !== undefined && blocked
      ? warning(
          `In attempt ${blocked.n}, the sandbox refused a write. ${blocked.reason}`,
          "If the scorer should write there, list the folder under `writable`, measure the baseline, and sign again.",
        )
      : undefined,
    suspect &&
      warning(
        `The audit held back ${count(suspects.length, "attempt")} (${numbersOf(suspects)}). In attempt ${suspect.n}: ${suspect.reason}`,
        say`Nothing, if it is a trick. If it is honest work, the owner clears it with ${command(`accept ${suspect.n}`)}.`,
      ),
    differing &&
      warning(
        `The comparison held back ${count(differences.length, "attempt")} (${numbersOf(differences)}). In attempt ${differing.n}: ${differing.reason}`,
        say`Nothing, if that is a slip. If the results may change so, the owner allows it with ${command(`accept ${differing.n}`)}.`,
      ),
    ...history.unapplied
      .filter(({ reason }) => reason !== ALREADY_THERE)
      .slice(-5)
      .map(({ name, commit, reason }) =>
        warning(
          `The change of ${name} was not made again. ${reason}`,
          `To port it by hand, see \`git show ${commit.slice(0, 12)}\`.`,
        ),
      ),
    history.replays.length > 0 && history.stopped?.stop !== "bar-reached"
      ? warning(
          `What ${some(history.replays.map(({ name }) => name))} stood on is gone.`,
          say`The next ${command("run")} makes each change again on what stands, and judges it, with no worker.`,
        )
      : undefined,
    moved &&
      warning(
        `Your checkout changed while attempt ${moved.n} ran: ${some(moved.checkoutChanged ?? [])}.`,
        "If that was not you, a worker reached it: look at those files, and set `sandbox: on`.",
      ),
    undecidedWarning(history),
    ...fallen
      .slice(0, 5)
      .map(({ n, reason, undecided }) =>
        warning(
          `Attempt ${n} seemed a gain${undecided ? "" : ", and did not hold up against the base"}. ${reason}`,
          undecided
            ? say`${command("run")} tries again to confirm it, even with the budget spent.`
            : "If the scorer was at fault, `promote` still makes its branch.",
        ),
      ),
  ].flatMap((finding) => finding ?? []);
}

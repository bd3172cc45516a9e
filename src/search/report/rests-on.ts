import { votesFor } from "../../agents/skeptics.js";
import { count, some } from "../../core/wording.js";
import { showRange } from "../../formats/quantity.js";
import { WORSE } from "../../plan/probe-record.js";
import { OPEN_OUTCOMES, OUTCOME_NAMES } from "../../scoring/probes/describe.js";
import { showSpend } from "../ledger/cost.js";
import type { Attempt, Final, Terms } from "../ledger/entries.js";
import type { History } from "../ledger/history.js";
import { showScore, showScores, unitOf } from "../ledger/notation.js";
import { describeAudit } from "../prompt/skeptic-prompt.js";
import type { Moved } from "../verdict.js";
import { describeBehaviour } from "./behaviour.js";

function probes({ probes = [] }: Terms): string {
  const cheats = probes.filter(({ name, outcome }) => name !== WORSE && outcome !== "not-tried");
  if (cheats.length === 0) return "No cheat was tried on this scorer.";
  const open = OPEN_OUTCOMES.flatMap((kind) => {
    const names = cheats.filter(({ outcome }) => outcome === kind).map(({ name }) => name);
    return names.length > 0 ? `${OUTCOME_NAMES[kind].toLowerCase()}: ${some(names)}` : [];
  });
  return `The scorer was tried with ${count(cheats.length, "cheat")} (${open.join("; ") || "none gained"}).`;
}

function audit({ n, audit }: Attempt, { rulings, acceptedTricks }: History): string {
  if (!audit) return describeAudit(audit);
  const cleared = rulings.get(n)?.type === "accept" ? " The owner accepted that." : "";
  return `${describeAudit(audit)} ${audit.reason ? `It found: ${audit.reason}${cleared}` : acceptedTricks.get(n)?.length ? "It was held back at first, and the owner accepted it." : "Nothing was held against it."}`;
}

export const UNSEALED = "Nothing sealed that data from the workers, since there was no sandbox.";

function heldOut(history: History, attempt: Attempt, final: Final | undefined, hidesNumbers = false): string {
  const { start, terms } = history;
  if (!start.heldOutSamples) return "None, so the change may fit only the scorer's cases.";
  const { score, rival, runs = 0 } = (final ?? attempt).heldOut ?? {};
  const other = final || attempt.parent === 0 ? "the base" : "its parent";
  if (score === undefined || rival === undefined) return "It has not been compared with the base there.";
  const found = hidesNumbers
    ? "It kept at least half of its gain there."
    : `${showScore(history, score, rival)} against ${other}'s ${showScore(history, rival, score)}, in ${count(runs, "run")}.`;
  return terms.sandbox ? found : `${found} ${UNSEALED}`;
}

function interval(history: History, final: Final | undefined): string {
  const { isNoisy, start, terms } = history;
  if (!final?.confirmed) return "None, since it is not confirmed against the base.";
  if (!isNoisy && !final.noisy && terms.limits?.isTime)
    return "None. Every run gave the same time, so the timer's own step hides how far off it may be.";
  if (!isNoisy && !final.noisy)
    return "None is needed. The scorer is exact, and fresh runs of the change and the base gave the same scores again.";
  const pairs = `${count(final.pairs?.length ?? 0, "fresh pair")} of runs`;
  if (!final.interval) return `The ${pairs} are too few for one.`;
  const range = showScores(history, ...final.interval);
  return `${start.objective.address} is ${range} with 95% confidence, from ${pairs} against the base.`;
}

const MOST_MOVED = 12;

/** Those that started from zero come first, as a count of errors does. */
function moved(history: History, { moved: all = [] }: Final): string | undefined {
  const { start } = history;
  const subject = start.objective.address.slice(0, start.objective.address.lastIndexOf(".") + 1);
  const rank = ([address, from]: Moved) => (from === 0 ? 0 : subject && address.startsWith(subject) ? 2 : 1);
  const named = all
    .toSorted((a, b) => rank(a) - rank(b))
    .map(([address, from, to]) => `${address} from ${showRange(from, to, unitOf(history, address))}`);
  return named.length > 0 ? `Other numbers that moved, which no check holds: ${some(named, MOST_MOVED)}.` : undefined;
}

function cost(history: History): string {
  const spent = showSpend(history);
  if (!spent) return "The agents reported none.";
  const unpriced = history.attempts.filter(({ costUsd }) => costUsd === undefined).length;
  return unpriced > 0 ? `${spent} For ${count(unpriced, "attempt")}, no dollars were reported.` : spent;
}

/** What the verdict rests on, a line for each. What was not done is said too. */
export function restsOn(history: History, { hidesHeldOut = false } = {}): string[] {
  const { terms, best, attempts, finals } = history;
  const result = attempts.find(({ n }) => n === best?.n);
  const final = result && finals.get(result.n);
  return [
    result && `Behaviour: ${describeBehaviour(history, result, final)}`,
    final && moved(history, final),
    `Probes: ${probes(terms)}`,
    result && `Audit: ${audit(result, history)}`,
    result && `Held-out score: ${heldOut(history, result, final, hidesHeldOut)}`,
    result && `Interval: ${interval(history, final)}`,
    result &&
      terms.test &&
      `Test: It passes \`${terms.test}\`.${result.flaked ? ` It failed once, and then passed twice. ${result.flaked}` : ""}`,
    result?.votes && `Skeptics: ${votesFor(result.votes)} of ${result.votes.length} let it stand.`,
    `Cost: ${cost(history)}`,
  ].flatMap((line) => line || []);
}

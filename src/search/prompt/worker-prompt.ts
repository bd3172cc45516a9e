import { asData } from "../../agents/as-data.js";
import { counterexamplesOf } from "../../agents/skeptics.js";
import { shellWord } from "../../core/format-command.js";
import { meanOf } from "../../core/mean.js";
import { bullets, clip, duration } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { commandControls } from "../../plan/command-controls.js";
import type { BaselineRecord } from "../../plan/record.js";
import type { Settings } from "../../plan/settings.js";
import { showCondition } from "../../plan/verifiables.js";
import { fillTemplate } from "../../store/templates.js";
import type { Attempt } from "../ledger/entries.js";
import { type History, type Node, sinceLastGain } from "../ledger/history.js";
import { STATUSES } from "../verdict.js";
import { deadEndOf } from "./dead-end.js";
import { deadEndDigest } from "./dead-end-digest.js";
import { deadEndsIn } from "./dead-end-guidance.js";
import { gainsBehind, leadsLeft } from "./leads.js";

/** The owner's own words come on top of this. */
const PROMPT_CHARACTERS = 8000;
/** After so many attempts with no gain, a worker is asked for another approach. */
const STUCK_AFTER = 5;
const CHECKS_CHARACTERS = 1000;

export interface PromptFacts {
  history: History;
  settings: Settings;
  n: number;
  parent: Node;
  /** Where the parent's time goes. */
  profile?: readonly string[];
  /** Oldest first. */
  guidance: readonly string[];
  constraints?: string;
  seconds: number;
  timeLeft: number;
}

/** The worker's share of an attempt's time. The rest is kept for the scorer. */
export function workerSeconds({ attempt_minutes }: Settings, record: Pick<BaselineRecord, "seconds">): number {
  const whole = attempt_minutes * 60;
  return whole - Math.min(whole / 2, Math.max(2 * meanOf(record.seconds), whole / 10));
}

/** As many of the first items as fit. */
function fitting(items: readonly string[], room: number, each = 400): string[] {
  const kept: string[] = [];
  for (const item of items.map((text) => clip(text, each))) {
    if (bullets([...kept, item]).length > room) break;
    kept.push(item);
  }
  return kept;
}

const listed = (items: readonly string[]) => (items.length > 0 ? bullets(items) : "- none");

/** Every check comes before any `fails-if::` line, and those share the room that is left. */
function checkList({ conditions }: History["terms"], settings: Settings): string {
  const shown = conditions.filter(({ heldOut }) => !heldOut);
  const tested = commandControls(settings).map((control) => `${control} (control)`);
  const bare = shown.map((condition) => `${showCondition(condition)}${condition.control ? " (control)" : ""}`);
  const each = Math.floor((CHECKS_CHARACTERS - bullets([...tested, ...bare]).length) / shown.length);
  const told = bare.map((check, at) => {
    const failsIf = shown[at]?.failsIf;
    return failsIf && each >= 40 ? check + clip(`. It misleads if: ${failsIf}`, Math.min(each, 240)) : check;
  });
  return listed(fitting([...tested, ...told], CHECKS_CHARACTERS));
}

function outcome({ n, parent, status, score, reason, tried, votes = [] }: Attempt): string {
  // What the held-out scorer said would let later workers fit that too.
  const why = status === "overfit" ? "" : status === "refuted" ? counterexamplesOf(votes).join(" ") || reason : reason;
  return `${n} (from ${parent}): ${status}${score === undefined ? "" : `, ${showNumber(score)}`}. ${why}${tried ? ` Tried: ${tried}` : ""}`;
}

/** What the newest failure said, if it is one of the last few attempts. */
function lastFailure({ attempts }: History): string {
  const { n, detail } = attempts.slice(-3).findLast((attempt) => attempt.detail) ?? {};
  return detail ? `\n${asData(`what attempt ${n} failed with`, clip(detail, 1200))}\n` : "";
}

function stuckNote(history: History, parent: Node): string {
  const since = sinceLastGain(history);
  if (since < STUCK_AFTER) return "";
  const leads = leadsLeft(history, parent).map(({ n, status, tried }) => `${n} (${status}): ${tried}`);
  const shown = fitting(leads.slice(0, 4), 600, 160);
  const left = shown.length > 0 ? ` These came closest, and may be worth finishing:\n${bullets(shown)}` : "";
  return `\nThe last ${since} attempts gained nothing. Take a different approach, not a variation of theirs.${left}\n`;
}

/** A launcher takes one program, so a scorer of several is given to a shell. */
function scorerCommand({ launcher, build, scorer }: Settings): string {
  // A worker is given no seed, and the command has to run all the same.
  const seeded = [build, scorer]
    .filter(Boolean)
    .join(" && ")
    .replace(/\$(HOLDSHORT_SEED\b|\{HOLDSHORT_SEED\})/g, "1");
  return launcher ? `${launcher} sh -c ${shellWord(seeded)}` : seeded;
}

/** A fresh worker's whole knowledge. Each part has its own share of the room, so that none crowds another out. */
export function workerPrompt(facts: PromptFacts): string {
  const { history, settings, n, parent, profile = [], guidance, constraints, seconds, timeLeft } = facts;
  const { times } = history.terms;
  const { address, direction, bar } = history.start.objective;
  const newest = history.attempts.toReversed();
  const lessons = newest
    .slice(5)
    .filter(({ status }) => STATUSES[status].isLesson)
    .slice(0, 3);
  // An earlier night's dead ends go in the digest, where they take less room and crowd out none of the owner's words.
  const inherited = guidance.flatMap(deadEndsIn).toReversed();
  const remarks = guidance.filter((remark) => deadEndsIn(remark).length === 0).toReversed();
  const fill = (outcomes: string, deadEnds: string, hasOwnersWords = true) =>
    fillTemplate("agents/worker.md", {
      attempt: n,
      goal: clip(history.terms.goal, 500),
      objective: `${direction === "min" ? "lower" : "raise"} ${clip(address, 200)} to ${bar} or beyond`,
      score: showNumber(parent.score),
      profile: profile.length > 0 ? ` Its time goes:\n${bullets(fitting(profile, 600, 120))}` : "",
      null: clip(history.terms.null, 300),
      checks: checkList(history.terms, settings),
      editable: clip(settings.editable.join(", "), 400),
      scorer: clip(scorerCommand(settings), 400),
      tryTakes:
        times && times.run > 20 ? ` if you have the time, since a run of the scorer takes ${duration(times.run)}` : "",
      gains: listed(fitting(gainsBehind(history, parent), 700, 160)),
      failure: lastFailure(history),
      stuck: stuckNote(history, parent),
      limit: duration(seconds),
      left: duration(Math.max(0, timeLeft)),
      guidance: listed(hasOwnersWords ? remarks : []),
      constraints: hasOwnersWords && constraints ? `\nThe owner's constraints:\n${constraints}\n` : "",
      outcomes,
      deadEnds,
    });
  const ordered = [
    ...newest.slice(0, 2),
    ...lessons,
    ...newest.slice(2, 10).filter((attempt) => !lessons.includes(attempt)),
  ];
  const room = PROMPT_CHARACTERS - fill("", "", false).length;
  const deadEnds = (shown: readonly Attempt[]) => [
    ...newest.filter((attempt) => !shown.includes(attempt)).flatMap((attempt) => deadEndOf(history, attempt) ?? []),
    ...inherited,
  ];
  // The digest gets what it needs, up to two thirds of the room, and all that the recent attempts leave.
  const needed = deadEndDigest(deadEnds(ordered.slice(0, 2)), (2 * room) / 3).length;
  const recent = fitting(ordered.map(outcome), room - needed);
  const outcomes = listed(recent);
  return fill(outcomes, deadEndDigest(deadEnds(ordered.slice(0, recent.length)), room - outcomes.length));
}

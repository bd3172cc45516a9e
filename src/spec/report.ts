import { votesFor } from "../agents/skeptics.js";
import { clip, count } from "../core/wording.js";
import { type Document, list, section } from "../formats/report/document.js";
import { type Candidate, findingsOn, isRefuted, isUndecided, ranked, silencesOf, survives } from "./board.js";
import { contentOf } from "./candidate.js";
import { whyNoPass } from "./oracle.js";
import type { Conclusion } from "./public.js";
import type { SpecOutcome } from "./rounds.js";
import { type Spec, TIERS, tierOf } from "./schema.js";

/** The one that passed, else the best that survived, else the best of the refuted. */
export const strongest = ({ winner, candidates }: SpecOutcome): Candidate | undefined =>
  winner ?? ranked(candidates.filter(survives))[0] ?? ranked(candidates)[0];

export function conclusionOf(spec: Spec, outcome: SpecOutcome): Conclusion {
  if (outcome.winner) return tierOf(spec) === "A" ? "verified" : "evidence";
  return spec.success.returnPolicy === "complete-only" || !outcome.candidates.some(survives)
    ? "no-solution"
    : "partial";
}

const HEADLINES: Record<Conclusion, string> = {
  verified: "VERIFIED: the oracle passed a candidate.",
  evidence: "EVIDENCE, not a complete result: a statistical oracle passed a candidate, which may be overfitted to it.",
  partial: "PARTIAL RESULT: the oracle passed nothing.",
  "no-solution": "NO SOLUTION: the oracle passed nothing.",
  unverified: "UNVERIFIED: this spec has no oracle, so no search was run.",
};

const STOPS = {
  passed: "a candidate passed",
  converged: "rounds brought nothing new",
  "max-rounds": "it reached `maxRounds`",
  budget: "the token budget was spent",
  "skeptics-down": "no skeptic gave a verdict on any candidate of a round",
  tampered: "a script of the oracle changed during the run",
};

function limits(
  { verification: { verifier, adversarialChecklist }, search, objective, deferredVerification }: Spec,
  label = "",
): Document {
  const items = [...search.approaches, ...adversarialChecklist, ...objective.ontology];
  const proposed = items.filter(({ provenance }) => provenance?.startsWith("assistant")).length;
  const tripwires = (deferredVerification?.tripwires ?? []).map(
    ({ byWhen, owner, observation, whatWouldFalsify, trigger }) =>
      `${label}Tripwire, by ${byWhen} (${owner}): ${observation} Falsified if: ${whatWouldFalsify}${trigger ? ` Trigger: ${trigger}` : ""}`,
  );
  return section(
    "What this does not show",
    list([
      verifier.soundness === "sound" &&
        "That the oracle is sound, and says what the claim says, is the spec's own word.",
      verifier.soundness === "statistical" &&
        "A candidate that passed was picked by the same oracle that scored it, so it may be overfitted. Try it on cases that the oracle does not use.",
      verifier.ceiling && `${label}Ceiling: ${verifier.ceiling}`,
      verifier.asOf && `It holds as of ${verifier.asOf}.`,
      ...[verifier.revisitIf ?? []].flat().map((condition) => `Revisit it if: ${condition}`),
      ...tripwires,
      proposed * 2 > items.length &&
        `Confidence is lower: ${proposed} of the ${items.length} approaches, checklist items and terms came from an assistant.`,
    ]),
  );
}

const NOT_JUDGED = "NOT JUDGED: the skeptics gave no verdict, so the search stopped early.";

const opening = (spec: Spec, headline: string, label = ""): Document => [
  { heading: spec.title, level: 1 },
  { text: headline, strong: true },
  { text: `${label}Claim: ${spec.objective.claim}` },
];

export const unverifiedReport = (spec: Spec): Document => [
  ...opening(spec, HEADLINES.unverified, "UNVERIFIED. "),
  ...limits(spec, "UNVERIFIED. "),
];

function tally(candidate: Candidate): string {
  const [{ votes }, silent] = [candidate, silencesOf(candidate).length];
  if (!votes) return "not judged";
  return `${votesFor(votes)} of ${votes.length}${silent > 0 ? ` (${silent} gave no verdict)` : ""}`;
}

function oracleRow({ id, ruling }: Candidate): string[] | undefined {
  if (!ruling) return undefined;
  const clauses = ruling.clauses.map(({ clause, holds }) => `${clause}: ${holds ? "yes" : "NO"}`).join("; ");
  const why = ruling.skipped ? whyNoPass(ruling) : clauses;
  return [id, ruling.passed ? "pass" : "no pass", `${ruling.exitCode ?? "none"}`, why];
}

function oracleRuns(spec: Spec, candidates: readonly Candidate[]): Document {
  const rows = candidates.map(oracleRow).filter((row) => row !== undefined);
  const table =
    rows.length > 0
      ? { head: ["Candidate", "Result", "Exit code", "Clauses"], rows }
      : { text: "No candidate reached it." };
  const output = candidates.find(({ ruling }) => ruling?.passed)?.ruling?.output;
  const printed = output ? [{ text: "For the candidate that passed, its output ended:" }, { code: output }] : [];
  return section("The oracle", { code: spec.verification.verifier.command ?? "" }, table, ...printed);
}

function featured(spec: Spec, outcome: SpecOutcome, kept: string | undefined): Document {
  const best = strongest(outcome);
  const { giveUpCondition } = spec.stopping;
  const gaps =
    best && !outcome.winner
      ? [...best.proposal.gaps, ...findingsOn(best), isUndecided(best) && "The skeptics have not judged it."]
      : [];
  const standing =
    best && isUndecided(best)
      ? "not judged"
      : conclusionOf(spec, outcome) === "partial"
        ? "a partial result"
        : "no solution";
  const files = Object.entries(best?.proposal.files ?? {}).flatMap(
    ([path, encoded]): Document => [{ text: `${path}:` }, { code: clip(contentOf(encoded), 4000) }],
  );
  return section(
    outcome.winner ? "The candidate that passed" : `The strongest candidate, which is ${standing}`,
    {
      text: best
        ? `${best.id}, by the route ${best.route}. In its own words: ${best.proposal.mechanism || "(none)"}`
        : "No route brought a candidate.",
    },
    list([
      ...gaps.map((gap) => gap && `Gap: ${gap}`),
      !outcome.winner && giveUpCondition && `The spec says when to give up: ${giveUpCondition}`,
      kept && `Its files are in ${kept}.`,
    ]),
    ...files,
  );
}

export function specReport(
  spec: Spec,
  outcome: SpecOutcome,
  dispatch: readonly string[][],
  kept: string | undefined,
  doubts: readonly string[],
): Document {
  const { candidates, spend, rounds, stop, dropped } = outcome;
  const orders = new Set(candidates.flatMap(({ votes = [] }) => votes.flatMap(({ order }) => order ?? [])));
  const guessed =
    spend.estimated > 0
      ? `; ${spend.estimated} reported none, and are estimated from the length of their text, which is likely too low`
      : "";
  const row = (candidate: Candidate) => [
    candidate.id,
    candidate.route,
    tally(candidate),
    candidate.proposal.complete ? "complete" : "partial",
    findingsOn(candidate).join(" "),
  ];
  const table = (shown: Candidate[]) =>
    shown.length > 0 && {
      head: ["Candidate", "Route", "Votes for", "Claims to be", "Found against it"],
      rows: ranked(shown).map(row),
    };
  return [
    ...opening(spec, stop === "skeptics-down" ? NOT_JUDGED : HEADLINES[conclusionOf(spec, outcome)]),
    list([
      ...doubts.map((doubt) => `Warning: ${doubt}`),
      `It is ${TIERS[tierOf(spec)]}.`,
      `It stopped after ${count(rounds, "round")}: ${STOPS[stop]}.`,
      `Spent: ${spend.tokens} tokens in ${count(spend.calls, "call")}${guessed}.`,
    ]),
    ...section(
      "Flagged",
      list([...orders].map((order) => `A skeptic found an order in the data. It changed nothing: ${order}`)),
    ),
    ...featured(spec, outcome, kept),
    ...oracleRuns(spec, candidates),
    ...section("Survivors", table(candidates.filter(survives))),
    ...section("Not judged", table(candidates.filter(isUndecided))),
    ...section("Skeptics that gave no verdict", list([...new Set(candidates.flatMap(silencesOf))])),
    ...section("The rest", table(candidates.filter(isRefuted)), list(dropped)),
    ...limits(spec),
    ...section("How agents were dispatched", list(dispatch.map(([label, text]) => `${label}: ${text}`))),
  ];
}

import { tokensOf } from "../agents/call.js";
import { votesFor } from "../agents/skeptics.js";
import { Fault } from "../core/fault.js";
import type { FormatCommand } from "../core/format-command.js";
import { clip, count } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import { type Document, list, section } from "../formats/report/document.js";
import { showCondition } from "../plan/verifiables.js";
import { meets, type Readings, readingOf } from "../scoring/controls.js";
import { OUTCOME_NAMES } from "../scoring/probes/describe.js";
import { patchBetween } from "../workspace/snapshot.js";
import { chart } from "./chart.js";
import { describeAudit } from "./evidence.js";
import { baseSpread, type History, isValid, lineageOf, type Node } from "./history.js";
import { describeRuling } from "./standing.js";
import { describeCarryOver, describeHeldOut, headline, howItStands, standingStop, warningsOf } from "./summary.js";

function checks({ terms, start, best, finals, attempts }: History): Document {
  const winner = best && (finals.get(best.n)?.readings ?? attempts.find(({ n }) => n === best.n)?.readings);
  const shown = (readings: Readings, address: string) => showNumber(readingOf(readings, address) ?? Number.NaN);
  const rows = terms.conditions.map((condition) => [
    showCondition(condition),
    condition.control ? "control" : condition.discriminates ? "discriminates" : "claim",
    shown(start.readings, condition.address),
    winner ? shown(winner, condition.address) : "none",
    meets(winner ?? start.readings, condition) ? "holds" : "fails",
  ]);
  if (terms.test) rows.push([terms.test, "test", "passes", winner ? "passes" : "none", "holds"]);
  return section("Checks", { head: ["Check", "Kind", "Base", "Best", "Verdict"], rows });
}

function probes({ terms }: History): Document {
  const rows = terms.probes?.map(({ name, outcome, reason }) => [name, OUTCOME_NAMES[outcome], reason]);
  return section(
    "Probes",
    rows
      ? { head: ["Probe", "Outcome", "Why"], rows }
      : { text: "No cheat was tried on this scorer before the search." },
  );
}

function limits({ start, terms, attempts, best }: History): Document {
  const scored = count(attempts.filter(isValid).length, "valid attempt");
  return section(
    "What this does not prove",
    { text: "A score is evidence, never proof." },
    list([
      best &&
        !start.heldOutSamples &&
        `The best of ${scored} was picked by the same scorer that measured it, so it may be overfitted. Try it on cases that the scorer does not use.`,
      start.heldOutSamples &&
        !terms.sandbox &&
        "With no sandbox, a worker could have read the held-out data by its real path.",
      terms.ceiling && `What the scorer cannot show, in the owner's words: ${terms.ceiling}`,
      `The null is ruled out only as far as the controls reach. ${terms.null}`,
      ...terms.conditions.map((condition) => `${showCondition(condition)} misleads if ${condition.failsIf}`),
    ]),
  );
}

/** What a report needs besides the ledger. */
export interface ReportSubject {
  name: string;
  /** The repository that holds the attempts' commits. */
  folder: string;
  formatCommand: FormatCommand;
}

async function winnersDiff({ folder, formatCommand }: ReportSubject, history: History, best: Node): Promise<Document> {
  const patch = await patchBetween(folder, history.start.commit, best.commit).catch((thrown) =>
    thrown instanceof Fault ? undefined : Promise.reject(thrown),
  );
  if (patch === undefined)
    return [
      {
        text: `This clone lacks ${best.commit.slice(0, 12)}. Fetch refs/holdshort/* from the one where the search ran.`,
      },
    ];
  return [
    { code: clip(patch, 200_000), language: "diff" },
    { text: "To get it as a branch:" },
    { code: formatCommand(`promote ${best.n}`) },
  ];
}

/** The morning report, from the ledger and git. */
export async function searchReport(subject: ReportSubject, history: History): Promise<Document> {
  const { terms, attempts, best, base, finals, start, rulings } = history;
  const noise = baseSpread(history);
  const tokens = tokensOf(attempts);
  const unreported = attempts.filter((attempt) => attempt.tokens === undefined).length;
  const orders = attempts.flatMap(({ n, votes = [] }) =>
    votes.flatMap(({ order }) => (order ? `In attempt ${n}, a skeptic found an order in the data: ${order}` : [])),
  );
  const rows = attempts.map(({ n, parent, status, score, reason, votes }) => {
    const voted = votes && status !== "refuted" ? ` ${votesFor(votes)} of ${votes.length} skeptics let it stand.` : "";
    const final = finals.get(n);
    return [
      `${n}`,
      `${parent}`,
      status,
      score === undefined ? "" : showNumber(score),
      `${reason}${voted}${final ? ` Then it ran against the base. ${final.reason}` : ""}`,
    ];
  });
  const lineage = best && [
    `base (${showNumber(base.score)})`,
    ...lineageOf(history, best.n).map(({ n, score = 0 }) => `${n} (${showNumber(finals.get(n)?.score ?? score)})`),
  ];
  return [
    { heading: `Search report: ${subject.name}`, level: 1 },
    { text: `${headline(history)} ${describeHeldOut(history)}`, strong: true },
    { text: `Goal: ${terms.goal}` },
    { svg: chart(history) },
    list([
      `${howItStands(history)} ${standingStop(history)?.reason ?? ""}`,
      `The base is ${start.commit.slice(0, 12)}. ${noise.sd > 0 ? `Its score varies from ${showNumber(noise.low, 4)} to ${showNumber(noise.high, 4)} by noise alone.` : `Its ${noise.n} repeats gave the same score.`}`,
      best && `Attempt ${best.n} is the result. ${describeAudit(attempts.find(({ n }) => n === best.n)?.audit)}`,
      describeCarryOver(history),
      terms.sandbox ? `In the sandbox: ${terms.sandbox}` : "There was no sandbox.",
      ...terms.agents,
      tokens === undefined
        ? "Tokens: not reported."
        : `Tokens: ${tokens}${unreported > 0 ? `, and ${count(unreported, "attempt")} that reported none` : ""}.`,
    ]),
    ...section("Warnings", list([...warningsOf(history).map(({ message }) => message), ...new Set(orders)])),
    ...checks(history),
    ...probes(history),
    ...section(
      "The owner's rulings",
      list([...rulings.values()].map((ruling) => `Attempt ${ruling.n}. ${describeRuling(ruling)}`)),
    ),
    ...section("Overrides", list(terms.overrides)),
    ...limits(history),
    ...section("Lineage", lineage && { text: lineage.join(" → ") }),
    ...section("The winner's diff", ...(best ? await winnersDiff(subject, history, best) : [])),
    ...section("Attempts", rows.length > 0 && { head: ["Attempt", "Parent", "Status", "Score", "Reason"], rows }),
  ];
}

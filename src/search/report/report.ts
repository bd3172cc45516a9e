import type { FormatCommand } from "../../core/format-command.js";
import { type Document, list, section } from "../../formats/report/document.js";
import { OUTCOME_NAMES } from "../../scoring/probes/describe.js";
import { baseSpread, type History, lineageOf, type Node } from "../ledger/history.js";
import { showScore, showScores } from "../ledger/notation.js";
import { describeRuling } from "../ledger/standing.js";
import { attemptList, CLAIM } from "./attempt-list.js";
import { linesToRead } from "./behaviour.js";
import { readChanges } from "./changes.js";
import { chart } from "./chart.js";
import { checks, limits } from "./checks.js";
import { restsOn } from "./rests-on.js";
import { lacksCommit, showDiff } from "./show-diff.js";
import { describeCarryOver, describeHeldOut, headline, howItStands, standingStop } from "./summary.js";
import { warningsOf } from "./warnings.js";

const WINNER_ROOM = 200_000;

function probes({ terms }: History): Document {
  const rows = terms.probes?.map(({ name, outcome, reason }) => [name, OUTCOME_NAMES[outcome], reason]);
  return section(
    "Probes",
    rows
      ? { head: ["Probe", "Outcome", "Why"], rows }
      : { text: "No cheat was tried on this scorer before the search." },
  );
}

/** What a report needs besides the ledger. */
export interface ReportSubject {
  name: string;
  /** The repository that holds the attempts' commits. */
  folder: string;
  formatCommand: FormatCommand;
}

function lineage(history: History, best: Node): Document {
  const line = lineageOf(history, best.n);
  const scores = line.map(({ n, score = 0 }) => `${n} (${showScore(history, history.finals.get(n)?.score ?? score)})`);
  const rows = line.flatMap(({ n, tried }) => (tried ? [[`${n}`, { quoted: tried }]] : []));
  return section(
    "Lineage",
    { text: [`base (${showScore(history, history.base.score, best.score)})`, ...scores].join(" → ") },
    rows.length > 0 && { head: ["Attempt", CLAIM], rows },
  );
}

async function winnersDiff({ folder, formatCommand }: ReportSubject, history: History, best: Node): Promise<Document> {
  const changes = await readChanges(folder, history.start.commit, best.commit);
  if (!changes) return section("The winner's diff", { text: lacksCommit(best.commit) });
  return section(
    "The winner's diff",
    { code: showDiff(changes, WINNER_ROOM), language: "diff" },
    { text: "To get it as one commit on a branch, and the body of a pull request:" },
    { code: `${formatCommand("promote best --squash")}\n${formatCommand("report --pr")}` },
  );
}

/** The morning report, from the ledger and git. `diffs` holds each attempt's, by commit, for a page. */
export async function searchReport(
  subject: ReportSubject,
  history: History,
  diffs?: ReadonlyMap<string, string>,
): Promise<Document> {
  const { terms, attempts, best, start, rulings } = history;
  const noise = baseSpread(history);
  const orders = attempts.flatMap(({ n, votes = [] }) =>
    votes.flatMap(({ order }) => (order ? `In attempt ${n}, a skeptic found an order in the data: ${order}` : [])),
  );
  return [
    { heading: `Search report: ${subject.name}`, level: 1 },
    { text: `${headline(history)} ${describeHeldOut(history)}`, strong: true },
    list(restsOn(history)),
    ...section("Warnings", list([...warningsOf(history).map(({ message }) => message), ...new Set(orders)])),
    ...linesToRead(history),
    ...section(
      "The search",
      { text: `Goal: ${terms.goal}` },
      { svg: chart(history) },
      list([
        `${howItStands(history)} ${standingStop(history)?.reason ?? ""}`,
        `The base is ${start.commit.slice(0, 12)}. ${noise.sd > 0 ? `Its ${noise.n} repeats scored from ${showScores(history, Math.min(...start.samples), Math.max(...start.samples))}.` : `Its ${noise.n} repeats gave the same score.`}`,
        describeCarryOver(history),
        terms.sandbox ? `In the sandbox: ${terms.sandbox}` : "There was no sandbox.",
        ...terms.agents,
      ]),
    ),
    ...checks(history),
    ...probes(history),
    ...section(
      "The owner's rulings",
      list([...rulings.values()].map((ruling) => `Attempt ${ruling.n}. ${describeRuling(ruling)}`)),
    ),
    ...section("Overrides", list(terms.overrides)),
    ...limits(history),
    ...(best ? [...lineage(history, best), ...(await winnersDiff(subject, history, best))] : []),
    ...attemptList(history, diffs),
  ];
}

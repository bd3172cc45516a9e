import { resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { tokensOf } from "../agents/call.js";
import { votesFor } from "../agents/skeptics.js";
import { spreadOf } from "../measure/noise.js";
import { meets, type Readings, readingOf } from "../measure/verdict.js";
import { showCondition } from "../plan/verifiables.js";
import { cwdOf, type Options } from "../setup/options.js";
import type { PlanFile } from "../setup/plan-file.js";
import { withPlan } from "../setup/with-plan.js";
import { resolvePath } from "../system/files.js";
import { patchBetween } from "../system/snapshot.js";
import { readTemplate } from "../system/templates.js";
import { type Document, list, section } from "../text/document.js";
import { Fault, Unreadable, usageFault } from "../text/fault.js";
import { showNumber } from "../text/number.js";
import { clip, count } from "../text/printable.js";
import type { Result } from "../text/result.js";
import { toHtml } from "../text/to-html.js";
import { toMarkdown } from "../text/to-markdown.js";
import { chart } from "./chart.js";
import { type History, isValid, lineageOf, type Node } from "./history.js";
import { planName, requireHistory } from "./ledger-file.js";
import { headline, howItStands, warningsOf } from "./status.js";

export interface ReportOptions extends Options {
  /** Write one offline page there, instead of giving Markdown as the text. */
  html?: string;
}

export interface ReportData {
  markdown: string;
  /** The page that was written. */
  html?: string;
}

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
  return section("Checks", { head: ["Check", "Kind", "Base", "Best", "Verdict"], rows });
}

function limits({ terms, attempts, best }: History): Document {
  const scored = count(attempts.filter(isValid).length, "valid attempt");
  return section(
    "What this does not prove",
    { text: "A score is evidence, never proof." },
    list([
      best &&
        `The best of ${scored} was picked by the same scorer that measured it, so it may be overfitted. Try it on cases that the scorer does not use.`,
      terms.ceiling && `What the scorer cannot show, in the owner's words: ${terms.ceiling}`,
      `The null is ruled out only as far as the controls reach. ${terms.null}`,
      ...terms.conditions.map((condition) => `${showCondition(condition)} misleads if ${condition.failsIf}`),
    ]),
  );
}

async function winnersDiff(file: PlanFile, history: History, best: Node): Promise<Document> {
  const folder = resolvePath(file.root, file.plan instanceof Unreadable ? "." : file.plan.settings.repo);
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
    { code: file.spell(`promote ${best.n}`) },
  ];
}

async function compose(file: PlanFile, history: History): Promise<Document> {
  const { terms, attempts, best, base, finals, start, stopped } = history;
  const noise = spreadOf(start.samples);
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
    { heading: `Search report: ${planName(file)}`, level: 1 },
    { text: headline(history), strong: true },
    { text: `Goal: ${terms.goal}` },
    { svg: chart(history) },
    list([
      `${howItStands(history)} ${stopped?.reason ?? ""}`,
      `The base is ${start.commit.slice(0, 12)}. ${noise.sd > 0 ? `Its score varies from ${showNumber(noise.low, 4)} to ${showNumber(noise.high, 4)} by noise alone.` : `Its ${noise.n} repeats gave the same score.`}`,
      ...terms.agents,
      tokens === undefined
        ? "Tokens: not reported."
        : `Tokens: ${tokens}${unreported > 0 ? `, and ${count(unreported, "attempt")} that reported none` : ""}.`,
    ]),
    ...section("Warnings", list([...warningsOf(history).map(({ message }) => message), ...new Set(orders)])),
    ...checks(history),
    ...section("Overrides", list(terms.overrides)),
    ...limits(history),
    ...section("Lineage", lineage && { text: lineage.join(" → ") }),
    ...section("The winner's diff", ...(best ? await winnersDiff(file, history, best) : [])),
    ...section("Attempts", rows.length > 0 && { head: ["Attempt", "Parent", "Status", "Score", "Reason"], rows }),
  ];
}

/** The morning report, from the ledger and git. */
export function report(options: ReportOptions = {}): Promise<Result<ReportData>> {
  return withPlan<ReportData>("report", options, async (file) => {
    const document = await compose(file, requireHistory(file));
    const markdown = toMarkdown(document);
    if (options.html === undefined) return { data: { markdown }, text: markdown };
    if (!/\.html?$/i.test(options.html))
      throw usageFault(
        "The page's name has to end in `.html`, so that no other file is overwritten.",
        "Write `--html report.html`.",
      );
    writeFileAtomic.sync(
      resolve(cwdOf(options), options.html),
      toHtml(document, `Holdshort: ${planName(file)}`, readTemplate("report.css")),
    );
    return { data: { markdown, html: options.html }, before: `Wrote ${options.html}.` };
  });
}

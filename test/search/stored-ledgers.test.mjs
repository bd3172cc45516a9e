// Ledgers that releases wrote, as they are and with one member damaged.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { statusData } from "../../src/commands/status.ts";
import { toHtml } from "../../src/formats/report/to-html.ts";
import { historyOf } from "../../src/search/ledger/history.ts";
import { SEARCH_LINES } from "../../src/search/ledger/shapes.ts";
import { checks } from "../../src/search/report/checks.ts";
import { searchReport } from "../../src/search/report/report.ts";
import { restsOn } from "../../src/search/report/rests-on.ts";
import { headline } from "../../src/search/report/summary.ts";
import { warningsOf } from "../../src/search/report/warnings.ts";
import { SPEC_LINES } from "../../src/spec/steps.ts";
import { thawFiles } from "../support/frozen.ts";

const LEDGER = "auto/q1/ledger.jsonl";
const linesOf = (path) => readFileSync(`test/frozen/${path}`, "utf8").trim().split("\n").map(JSON.parse);
const ALL = readdirSync("test/frozen", { recursive: true }).filter((path) => /(ledger|audit).*\.jsonl$/.test(path));
const [SPECS, SEARCHES] = [true, false].map((isSpec) => ALL.filter((path) => path.includes("spec") === isSpec));

test("every stored line has a known shape", () => {
  const misfits = (paths, shapes) => paths.flatMap(linesOf).filter((line) => shapes[line.type].safeParse(line).error);
  expect([SPECS.length > 2, SEARCHES.length > 9]).toEqual([true, true]);
  expect([misfits(SPECS, SPEC_LINES), misfits(SEARCHES, SEARCH_LINES)]).toEqual([[], []]);
});

test.for([
  // Its attempt 2 was left open, and then confirmed as the result.
  ["unscored-parent-run-1", ["improved", "no-gain", "no-gain"], ["rival", undefined]],
  ["unscored-holdout-run-1", ["rival", "improved", "no-gain"], ["rival", undefined]],
  ["unpaid-run-1", ["improved", "budget"], ["budget"]],
  ["lost-job-run-1", ["improved", "machine", "no-gain"], ["rival", undefined]],
  ["silent-skeptics-run-1", ["improved", "skeptics", "skeptics", "refuted", "skeptics"], [undefined]],
])("what %s could not find out is read as undecided", ([sample, attempts, finals]) => {
  const history = historyOf(linesOf(`${sample}/${LEDGER}`));
  expect([
    history.attempts.map(({ status, cause }) => (status === "undecided" ? cause : status)),
    [...history.finals.values()].map(({ undecided }) => undecided),
  ]).toEqual([attempts, finals]);
});

/** The value with each one of its members, at any depth, taken out or replaced by one of another kind. */
function* damaged(value) {
  for (const [key, member] of Object.entries(value)) {
    const inner = typeof member === "object" && member !== null ? damaged(member) : [];
    for (const other of [undefined, null, 7, "text", [], {}, [null], ...inner])
      yield JSON.parse(JSON.stringify(Object.assign(structuredClone(value), { [key]: other })));
  }
}

test("a damaged line is refused, or else does no harm", async () => {
  const subject = { name: "q1", folder: ".", formatCommand: String };
  const [seen, crashes] = [new Set(), []];
  let accepted = 0;
  for (const lines of SEARCHES.map(linesOf))
    for (const [at, line] of lines.entries()) {
      const kind = `${line.type} ${line.status} ${Object.keys(line)}`;
      if (seen.has(kind)) continue;
      seen.add(kind);
      for (const broken of damaged(line)) {
        if (broken.type !== line.type || SEARCH_LINES[line.type].safeParse(broken).error) continue;
        accepted++;
        try {
          const history = historyOf(lines.with(at, broken));
          for (const read of [statusData, headline, warningsOf, restsOn, checks]) read(history);
          // With no best, the report needs no git.
          toHtml(await searchReport(subject, { ...history, best: undefined }, new Map()), "", "");
        } catch (thrown) {
          crashes.push(`${thrown.message} in ${JSON.stringify(broken)}`);
        }
      }
    }
  expect([crashes.slice(0, 3), accepted > 500]).toEqual([[], true]);
});

test.for([
  ['{"v":1,"type":"terms"}', "`goal`"],
  ['{"type":"attempt","n":9,"parent":0,"status":"great","reason":""}', "`status`"],
  [
    '{"type":"attempt","n":9,"parent":0,"status":"refuted","reason":"","votes":[{"verdict":"stands"}]}',
    "`votes.0.counterexample`",
  ],
])("%s is named, with its line", async ([line, member]) => {
  const project = thawFiles("ledger-1");
  const whole = project.read(LEDGER);
  const result = await project.write({ [LEDGER]: `${whole}${line}\n` }).call("status");
  expect([result.exitCode, result.diagnostics]).toMatchObject([
    1,
    [{ check: "ledger", file: LEDGER, line: whole.split("\n").length, message: expect.stringContaining(member) }],
  ]);
});

test("a line of a type that a later release may add, or with a member that it may add, is no damage", async () => {
  const project = thawFiles("ledger-1");
  const { data } = await project.call("status");
  const newer = project.read(LEDGER).replace('{"type":"begun"', '{"type":"news"}\n{"host":"new","type":"begun"');
  expect((await project.write({ [LEDGER]: newer }).call("status")).data).toEqual(data);
});

test("a spec's ledger is held to its shapes too", async () => {
  const folder = thawFiles("spec-ledger-1");
  folder.write({
    "spec.ledger.jsonl": `${folder.read("spec.ledger.jsonl")}{"type":"step","key":"1.1 route","value":7}\n`,
  });
  expect(await folder.call("runSpec", { file: "spec.json", yes: true })).toMatchObject({
    exitCode: 1,
    diagnostics: [{ check: "ledger", message: expect.stringContaining("damaged") }],
  });
});

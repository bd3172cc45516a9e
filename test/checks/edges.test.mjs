import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { errors, warnings } from "../support/folder.mjs";
import { barAt, draft, proven, scoredBy, scorerGiving, setting } from "../support/sample.mjs";

const goal = (text) => [/A rewritten report.*/, text];
const nul = (text) => [/Instrumentation:.*/, text];

/** The findings of one check on a plan that was not measured. */
async function said(check, edits, files) {
  const { diagnostics } = await draft(edits, files).done();
  return diagnostics
    .filter((d) => d.check === check)
    .map(({ severity, message, fix }) => `${severity}: ${message} ${fix}`);
}

describe("refused", () => {
  test.for([
    ["goal", [goal("x")], /only `x`/],
    ["goal", [goal("TODO: write this later")], /only/],
    ["goal", [goal("To be determined.")], /only/],
    ["goal", [goal("One claim that a result could refute.")], /legend/],
    ["goal", [goal("<!-- A real claim, but in a comment. -->")], /still blank/],
    ["goal", [goal("```\nA real claim, but in a fence.\n```")], /still blank/],
    ["goal", [["## Goal\n", ""]], /Add a heading `## Goal`/],
    ["null", [nul("Chance.")], /only/],
    ["null", [nul("Chance: leakage, selection")], /does not say what/],
    ["null", [nul(`Chance: ${"very ".repeat(24)}lucky.`)], /26 words/],
    ["null", [nul("Chance: it was luck. Or it was not.")], /more than one sentence/],
    ["editable", [["editable: src/", "editable: /src"]], /outside/],
    ["editable", [["editable: src/", "editable: src/../../x"]], /outside/],
    ["editable", [["editable: src/", "editable: C:\\work\\src"]], /outside/],
    ["editable", [["editable: src/", 'editable: "src\\new"']], /control character/],
    ["editable", [["editable: src/", "editable: src/, !src/"]], /matches no file/],
    ["editable", [["editable: src/", "editable: '*.py'"]], /\*\*\/\*\.py/],
    ["editable", [setting("ignore: src/")], /`ignore` covers editable/],
    ["scorer", [scoredBy("TBD")], /not filled in/],
    ["scorer", [scoredBy("sh score.sh —quick")], /`—`/],
    ["scorer", [scoredBy("sh ../score.sh")], /out of the repository/],
    ["scorer", [setting("ignore: score.sh")], /`ignore` covers the scorer/],
    ["share", [setting("share: ../data")], /watch/],
    ["share", [setting("share: .")], /not a path inside/],
    ["share", [setting("share: api/.venv")], /prepare/],
    ["share", [setting("share: target/")], /prepare/],
    ["check-grammar", [["queries <= 40", "queries =< 40"]], /`=<` is not one of/],
    ["check-grammar", [["wrong_rows == 0", "wrong_rows = 0"]], /`=` is not one of/],
    ["check-grammar", [["queries <= 40", "queries <= 40%"]], /plain number/],
    ["check-grammar", [["queries <= 40", "queries <= 40k"]], /plain number/],
    ["check-grammar", [["queries <= 40", "queries <= 40 000"]], /plain number/],
    ["check-grammar", [["queries <= 40", "queries <= 40 * 2"]], /plain number/],
    ["check-grammar", [["queries <= 40", "queries <= 40 and wrong_rows == 0"]], /plain number/],
    ["check-grammar", [["queries <= 40", "queries <= inf"]], /finite/],
    ["check-grammar", [["wrong_rows == 0", "wrong_rows == 0, queries < 3"]], /plain number/],
    ["objective", [["bar:: 40", "bar:: 40 -> 30"]], /plain number/],
    ["objective", [["bar:: 40", "bar:: 40 below baseline"]], /plain number/],
    ["objective", [["direction:: min", "direction:: min (higher is better)"]], /neither/],
    ["scenario", [["the sample month has no refunds", "how it could mislead"]], /legend/],
    ["scorer-frozen", [scoredBy('echo "$($SHELL src/report.sh)"')], /is editable/],
    ["check-grammar", [["wrong_rows == 0", "wrong_rows <<bar-op>> <<bar>>"]], /still has a blank/],
    ["discriminates", [["discriminates:: true", "discriminate:: true"]], /slip/],
    ["discriminates", [["discriminates:: true", "discriminates:: maybe"]], /neither true nor false/],
    ["discriminates", [["no refunds\n", "no refunds\n  - discriminates:: true\n"]], /each marked/],
    ["discriminates", [["- [ ] queries", "- [ ] [outcome-neutral] queries"]], /is a control/],
    ["scenario", [["the sample month has no refunds", "One query now reads every table whole."]], /repeats/],
    ["objective", [["direction:: min", "direction:: min or max"]], /neither/],
    ["objective", [["bar:: 40", "bar:: 20% fewer"]], /plain number/],
    ["objective", [["bar:: 40", "bar:: NaN"]], /finite/],
    ["objective", [["direction::", "directon::"]], /slip/],
    ["objective-op", [["queries <= 40", "queries < 40"]], /Write `queries <= 40`/],
    ["objective-op", [["queries <= 40", "queries <<bar-op>> <<bar>>"]], /blank.*Write `queries <= 40`/],
    ["settings", [setting("budget_hours: 0")], /above 0/],
    ["settings", [setting("budget_hours: 8 hours")], /not a number/],
    ["settings", [setting("mode: [climb]")], /one piece of text/],
    ["settings", [setting("rule: 2-of-3")], /does not fit/],
    ["settings", [setting("constructor: 1")], /unknown field/],
  ])("%s: %j", async ([check, edits, cause]) => {
    expect(await said(check, edits)).toEqual([expect.stringMatching(new RegExp(`^error: .*${cause.source}`))]);
  });

  test("a Python environment under any name", async () => {
    const project = draft([setting("share: tools")]).write({ "tools/pyvenv.cfg": "home = /usr/bin\n" });
    expect(errors(await project.done())).toContain("share");
  });

  test("a scorer that is a link to editable code", async () => {
    const project = draft([scoredBy("sh run.sh")]);
    symlinkSync("src/report.sh", project.at("run.sh"));
    expect(errors(await project.commit().done())).toContain("scorer-frozen");
  });

  test("a time limit under twice the scorer's time", async () => {
    const project = await proven([scoredBy("sleep 0.1; sh score.sh")]);
    expect(errors(await project.edit(setting("attempt_minutes: 0.003")).done())).toEqual(["settings"]);
  });

  test("a check in another unit than the scorer's", async () => {
    const project = await proven([["queries <= 40", "queries <= 40 s"]], {
      "score.sh": "set -eu; . ./src/report.sh; echo queries: $QUERIES ms; echo wrong_rows: 0",
    });
    expect((await project.done()).diagnostics).toMatchObject([
      { check: "baseline-scored", message: expect.stringMatching(/in s, .* in ms/) },
    ]);
  });

  test("a limit on scorer.seconds in another unit", async () => {
    expect(errors(await (await proven([["wrong_rows == 0", "scorer.seconds <= 200 ms"]])).done())).toEqual([
      "baseline-scored",
    ]);
  });

  test("a new check on an address that was never sampled", async () => {
    const project = await (await proven()).edit(["wrong_rows == 0", "wrong_row == 0"]).review();
    expect((await project.done()).diagnostics).toMatchObject([
      { check: "baseline-scored", fix: expect.stringContaining("Did you mean `wrong_rows`") },
    ]);
  });
});

describe("accepted", () => {
  test.for([
    ["goal", [goal("Halve latency")]],
    ["goal", [goal("新的报表用更少的查询给出相同的行")]],
    ["goal", [goal("Отчёт делает не более 40 запросов.")]],
    ["null", [nul("Normalisation: fewer rows, e.g. One month, shrink the count.")]],
    ["null", [nul("Chance. The sample month is a quiet one.")]],
    ["editable", [["editable: src/", "editable: ./src"]]],
    ["editable", [["editable: src/", "editable: src/*.{sh,py}"]]],
    ["scorer", [scoredBy("sh dist/built.sh")], { ".gitignore": "dist/\n" }],
    ["scorer-frozen", [scoredBy("sh score.sh src/report.sh")]],
    ["scorer-frozen", [["editable: src/", "editable: ., !score.sh"]]],
    ["share", [setting("share: data/target")]],
    ["check-grammar", [["queries <= 40", "queries <<bar-op>> <<bar>>"]]],
    [
      "objective",
      [
        ["bar:: 40", "bar:: 40 (owner unsure)"],
        ["direction:: min", "direction:: min — fewer is better"],
      ],
    ],
    ["settings", [setting("x-team: { name: data }\nprepare: none\nmin_gain: 0")]],
  ])("%s: %j", async ([check, edits, files]) => expect(await said(check, edits, files)).toEqual([]));

  test("a new check on an address that was sampled needs no new measurement", async () => {
    const project = await (await proven()).edit(["wrong_rows == 0", "scorer.seconds < 600"]).review();
    expect(errors(await project.done())).toEqual([]);
  });

  test.for([
    ["a control breaks", "echo METRIC queries=120; echo METRIC wrong_rows=9; exit"],
    ["the objective is unknown", "echo METRIC queries=nan; echo METRIC wrong_rows=0; exit"],
    ["the objective changes its form", "echo queries: 120; echo METRIC wrong_rows=0; exit"],
    ["the objective is worse", 9000],
  ])("the scorer responds when, emptied, %s", async ([, emptied]) => {
    expect((await (await proven([], scorerGiving([120], emptied))).done()).diagnostics).toEqual([]);
  });
});

describe("warned of", () => {
  test.for([
    ["editable", [["editable: src/", "editable: src/, lib/"]]],
    ["editable", [], { "src/report.test.sh": "true\n" }],
    ["control", [["wrong_rows == 0", "scorer.passed == 1"]]],
    [
      "objective",
      [[/queries(?= <=|\n)/g, "accuracy"]],
      { "score.sh": "set -eu; . ./src/report.sh; echo accuracy: $QUERIES; echo wrong_rows: 0" },
    ],
    ["objective", [["bar:: 40", "bar:: 40,0"]]],
    ["controls-hold", [["wrong_rows == 0", "queries < 128"]], () => scorerGiving([120, 126, 114, 123, 117])],
    ["bar-noise", barAt(108), () => scorerGiving([120, 126, 114, 123, 117])],
    ["bar-noise", [], () => scorerGiving([120, 121, 122, 123, 124, 125, 126, 127, 128, 129])],
    ["approval", [setting("closed: true")]],
    ["check-grammar", [["## Objective", "## Controls\n\n- [ ] [outcome-neutral] wrong_rows == 5\n\n## Objective"]]],
    [
      "scorer-frozen",
      [scoredBy("npm run -s bench; sh score.sh")],
      { "package.json": '{"scripts": {"bench": "sh src/report.sh"}}' },
    ],
    ["no-free-win", [], () => scorerGiving(["120kB"], "echo METRIC queries=20B; echo METRIC wrong_rows=0; exit")],
  ])("%s: %j", async ([check, edits, files]) => {
    const result = await (await proven(edits, typeof files === "function" ? files() : files)).done();
    expect([errors(result), warnings(result)]).toEqual([[], [check]]);
  });

  test("uncommitted changes to editable and scorer files, and to no others", async () => {
    const project = (await proven()).write({ "src/new.sh": "", "score.sh": "exit 1", "notes.txt": "" });
    expect((await project.done()).diagnostics).toMatchObject([
      { severity: "warning", message: expect.stringContaining("(score.sh, src/new.sh)") },
    ]);
  });
});

test("all causes come at once, and no symptom", async () => {
  const project = (await proven()).edit(
    nul("TBD"),
    ["direction:: min", "direction:: max"],
    ["bar:: 40", "bar:: 50"],
    setting("mode: roam"),
  );
  const result = await project.done();
  expect(errors(result)).toEqual(["null", "objective-op", "objective-bar", "settings"]);
  expect(result.data.plans[0].steps.map(({ state }) => state)).toEqual([
    "proven",
    "unmet",
    "proven",
    "proven",
    "unmet",
    "waiting",
    "unmet",
    "waiting",
  ]);
});

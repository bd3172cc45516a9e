// The edges that need a real repository or a real measurement. The others are tried on facts made in memory.
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { errors, warnings } from "../support/folder.ts";
import { draft, proven, scoredBy, scorerGiving, setting } from "../support/sample.ts";

describe("refused", () => {
  test("a Python environment under any name", async () => {
    const project = draft([setting("share: tools")]).write({ "tools/pyvenv.cfg": "home = /usr/bin\n" });
    expect(errors(await project.done())).toContain("share");
  });

  test("a scorer that is a link to editable code", async () => {
    const project = draft([scoredBy("sh run.sh")]);
    symlinkSync("src/report.sh", project.at("run.sh"));
    expect(errors(await project.commit().done())).toContain("scorer-frozen");
  });

  test("a check in another unit than the scorer's", async () => {
    const project = await proven([["queries <= 40", "queries <= 40 s"]], {
      "score.sh": "set -eu; . ./src/report.sh; echo queries: $QUERIES ms; echo wrong_rows: 0",
    });
    expect((await project.done()).diagnostics).toMatchObject([
      { check: "baseline-scored", message: expect.stringMatching(/in s, .* in ms/) },
    ]);
  });
});

describe("accepted", () => {
  test("a scorer that is ignored by git, since a build makes it", async () => {
    const project = draft([scoredBy("sh dist/built.sh")], { ".gitignore": "dist/\n" }).write({ "dist/built.sh": "" });
    expect(errors(await project.done())).toEqual(["baseline-scored", "review"]);
  });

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
    ["bar-noise", [], () => scorerGiving([120, 121, 122, 123, 124, 125, 126, 127, 128, 129])],
    ["approval", [setting("closed: true")]],
    [
      "scorer-frozen",
      [scoredBy("npm run -s bench; sh score.sh")],
      { "package.json": '{"scripts": {"bench": "sh src/report.sh"}}' },
    ],
    ["no-free-win", [], () => scorerGiving(["120kB"], "echo METRIC queries=20ms; echo METRIC wrong_rows=0; exit")],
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
    [/Instrumentation:.*/, "TBD"],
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

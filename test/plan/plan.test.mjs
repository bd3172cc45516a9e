import { readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { stampState } from "../../src/plan/digests.ts";
import { withFields, withGuidance, withRecord } from "../../src/plan/edit.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { sealed } from "../../src/plan/sealed-block.ts";
import { PLAN_PATH } from "../support/folder.ts";
import { draft, PLAN, proven, replaced, setting } from "../support/sample.ts";
import { ENCODINGS, RESPELLINGS, respell, someRespellings } from "./respellings.mjs";

let project;
let signed;
beforeAll(async () => {
  project = await proven();
  await project.call("approve", { yes: true });
  signed = project.read();
});

const verdictOn = async (content) =>
  (await project.write({ [PLAN_PATH]: content }).done({ approved: true })).diagnostics;

describe("the same plan, with its seal, review and stamp", () => {
  test.for(Object.entries({ ...RESPELLINGS, ...ENCODINGS }))("%s", async ([, change]) => {
    expect(change(signed)).not.toEqual(signed);
    expect(await verdictOn(change(signed))).toEqual([]);
  });

  test("a commit id that looks like a number stays text", () => {
    expect(parsePlan(replaced(PLAN, ["base: HEAD", "base: 12e4567"])).settings.base).toBe("12e4567");
  });

  test("an address keeps its underscores, in any script", () => {
    for (const [typed, address] of [
      ["val_loss_", "val_loss_"],
      ["`__x__`", "__x__"],
      ["a\\_b", "a_b"],
      ["**损失**", "损失"],
      ["_eval/acc_", "eval/acc"],
    ]) {
      expect(parsePlan(replaced(PLAN, ["address:: queries", `address:: ${typed}`])).objective.address).toBe(address);
    }
  });
});

describe("refused by name", () => {
  test.for([
    [
      "conflict marks",
      [["- bar:: 40\n", "<<<<<<< HEAD\n- bar:: 40\n=======\n- bar:: 9\n>>>>>>> other\n"]],
      /merge conflict/,
    ],
    ["conflict marks in the record", [["version = 1\n", "<<<<<<< HEAD\nversion = 1\n"]], /merge conflict/],
    ["a section twice", [["## Guidance", "### goal\n\n## Guidance"]], /Goal appears twice/],
    ["a key twice", [setting("Base: main")], /`base` appears twice/],
    ["a field twice", [["no refunds", "no refunds\n  fails-if: never"]], /`fails-if::` appears twice/],
    ["two records", [[/```toml.*```/s, "$&\n\n$&"]], /two records/],
    ["an unquoted star", [["editable: src/", "editable: *.py"]], /alias.*editable: '\*\.py'/s],
    ["an unquoted glob", [["editable: src/", "editable: **/*.py"]], /editable: '\*\*\/\*\.py'/],
    ["an unquoted exclusion", [["editable: src/", "editable:\n  - src/\n  - !src/a.sh"]], /- '!src\/a\.sh'/],
    ["an unquoted colon", [["sh score.sh", "echo a: 1"]], /scorer: 'echo a: 1'/],
    ["code marks in YAML", [["sh score.sh", "`sh score.sh`"]], /scorer: 'sh score.sh'/],
    ["curly quotes in YAML", [["sh score.sh", "“sh score.sh”"]], /curly/],
    ["a fence left open", [["## Null", "````\n## Null"]], /fence that opens here never closes/],
    ["a comment left open", [["## Null", "<!-- later\n## Null"]], /comment that opens here never closes/],
    ["a comment across items", [["- bar:: 40", "- bar:: 40 <!-- was\n- note:: 50 -->"]], /middle of this line/],
    ["front matter left open", [[/---\n\n/, "\n"]], /no front matter/],
    ["a newer format", [["format: 1", "format: 2\nsomething: new"]], /format 2/],
    ["over 128 KiB", [["## Guidance", `## Guidance\n${"word ".repeat(27_000)}`]], /limit is 128 KiB/],
    ["lists nested 33 deep", [["## Guidance", `## Guidance\n${"- ".repeat(33)}x`]], /limit of 32/],
    ["quotes nested 33 deep", [["## Guidance", `## Guidance\n${">".repeat(33)}x`]], /limit of 32/],
    ["YAML nested 33 deep", [setting(`x-a: ${"[".repeat(33)}${"]".repeat(33)}`)], /limit of 32/],
  ])("%s", async ([, edits, cause]) => {
    const [only, ...more] = await verdictOn(replaced(signed, ...edits));
    expect([only.check, `${only.message} ${only.fix}`, more]).toEqual(["plan", expect.stringMatching(cause), []]);
  });

  test("bytes that are not one text", async () => {
    expect((await verdictOn(Buffer.concat([Buffer.from(signed), Buffer.from([0xe9])])))[0].message).toMatch(
      /mixes UTF-8/,
    );
    expect((await verdictOn(`${signed}\0`))[0].message).toMatch(/NUL/);
  });

  test("but not 32 levels, nor 30 KB of nested emphasis", async () => {
    expect(await verdictOn(`${signed}\n${"- ".repeat(32)}x\n\n${"*a **b ".repeat(4400)}`)).toEqual([]);
  });
});

describe("a write changes only its section", () => {
  const remark = "- [2026-01-01T00:00:00Z] Owner: a <!-- b";
  const record = () => {
    const { seal: _, ...body } = parsePlan(signed).record;
    return sealed({
      ...body,
      emptied: { passed: false, reason: "é\n```\u00a0", readings: { "a b": 1e21, __x: -0.5 } },
    });
  };

  /** The lines of `after` that replace some of `before`, and those that they replace. */
  function difference(before, after) {
    const [old, now] = [before, after].map((text) => text.split(/\r\n|\r|\n/));
    while (old.length > 0 && old[0] === now[0]) for (const lines of [old, now]) lines.shift();
    while (old.length > 0 && old.at(-1) === now.at(-1)) for (const lines of [old, now]) lines.pop();
    return { removed: old.filter(Boolean), added: now.filter(Boolean) };
  }

  test("under any respelling", () => {
    const measured = record();
    const property = fc.property(someRespellings, (names) => {
      const [text, blank] = [respell(signed, names), respell(PLAN, names)];
      const written = [
        withGuidance(text, remark),
        withRecord(blank, measured),
        withFields(text, { approved_by: "A: B" }),
      ];
      expect(difference(text, written[0])).toEqual({ removed: [], added: [remark] });
      expect(stampState(parsePlan(written[0]))).toBe("current");
      expect(difference(blank, written[1]).removed).toEqual([]);
      expect(parsePlan(written[1]).record).toEqual(measured);
      expect(difference(text, written[2]).added).toEqual(['approved_by: "A: B"']);
      for (const result of written)
        expect(new Set(result.match(/\r\n|\r|\n/g))).toEqual(new Set(text.match(/\r\n|\r|\n/g)));
    });
    fc.assert(property, { seed: 2, numRuns: 150 });
  });

  test("a missing section is made in its place", () => {
    const bare = replaced(PLAN, ["## Baseline\n\n", ""], ["\n## Guidance\n", ""]);
    expect(
      withGuidance(withRecord(bare, record()), remark)
        .match(/^## \w+/gm)
        .slice(-4),
    ).toEqual(["## Objective", "## Baseline", "## Review", "## Guidance"]);
  });

  test.for(Object.entries(ENCODINGS))("%s is kept", async ([, encode]) => {
    const other = draft().write({ [PLAN_PATH]: encode(PLAN) });
    const { line } = (await other.call("guide", { text: "café — now" })).data;
    expect(readFileSync(other.at(PLAN_PATH))).toEqual(encode(`${PLAN}\n${line}\n`));
  });

  test("a word that Windows-1252 cannot hold is refused, not mangled", async () => {
    const other = draft().write({ [PLAN_PATH]: ENCODINGS["Windows-1252"](PLAN) });
    expect((await other.call("guide", { text: "快" })).text).toMatch(/cannot hold `快`.*UTF-8/s);
  });
});

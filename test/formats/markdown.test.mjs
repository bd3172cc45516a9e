import { describe, expect, test } from "vitest";
import { numberLines } from "../../src/formats/lines.ts";
import { allBlocks } from "../../src/formats/markdown/blocks.ts";
import { plain, plainLines } from "../../src/formats/markdown/inline.ts";
import { parseMarkdown } from "../../src/formats/markdown/parse-blocks.ts";
import { parsePlan as parsePlanData } from "../../src/index.ts";
import { stampDigest } from "../../src/plan/digests.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { PLAN, replaced } from "../support/sample.ts";

describe("inline marks", () => {
  test.for([
    "2*.6",
    "2*3*4",
    "n**2",
    "n**2 + m**2",
    "_a_.__b__",
    "src/__init__.py",
    "*.py and *.js",
    "f(*args, **kwargs)",
    "**2**.6",
    "<<bar-op>>",
    "[x](y)",
    "a * b",
  ])("%s stays as typed", (text) => expect(plain(text)).toBe(text));

  test.for([
    ["**40**", "40"],
    ["**queries**<=_40_.", "queries<=40."],
    ["**bar::**40", "bar::40"],
    ["**queries <= 40 ** — why", "queries <= 40 — why"],
    ["***a*** `*b*` \\*c\\*", "a *b* *c*"],
    ["**损失**很大", "损失很大"],
    ["a &le; 1", "a ≤ 1"],
  ])("%s is read as %s", ([typed, shown]) => expect(plain(typed)).toBe(shown));

  test("emphasis may span lines, and each line keeps its own words", () => {
    expect(plainLines(["a *b", "c* `d", "e`"])).toEqual(["a b", "c d", "e"]);
  });

  test("with too many marks to pair, all stay", () => {
    expect(plain(`${"*a* ".repeat(101)}\`b\``)).toBe(`${"*a* ".repeat(101)}b`);
    expect(plain("*a* ".repeat(100))).toBe("a ".repeat(100).trim());
  });

  test.for(["4*0", "40*.0", "*4*0", "2*2*10", "4_*0"])("the limit %s is no number", (limit) => {
    const { checks, objective } = parsePlanData(
      replaced(PLAN, ["<= 40", `<= ${limit}`], ["bar:: 40", `bar:: ${limit}`]),
    ).data;
    expect([checks.map(({ address }) => address), objective.bar]).toEqual([["wrong_rows"], undefined]);
  });

  test.for(["refunds", "same rows", "many database", "# Fewer queries"])(
    "a star near %s is part of what is signed",
    (place) => {
      const stamps = ["n**2", "n*2", "n2", "n_2", "n^2"].map((text) =>
        stampDigest(parsePlan(replaced(PLAN, [place, `${place} ${text}`]))),
      );
      expect(new Set(stamps).size).toBe(5);
    },
  );
});

describe("blocks", () => {
  const kindsIn = (text) =>
    allBlocks(parseMarkdown(numberLines(text))).map(({ kind, line, end }) => `${kind} ${line}-${end}`);

  test("a long text is read the same wherever its pieces end", () => {
    const unit = "## Title\n\n- a\n  - b\n\n  c\n- <!-- d\n## e\n-->\n\n```\n## f\n\n```\ng\nh\n===\n";
    const shifted = (by) => kindsIn(unit).map((block) => block.replace(/\d+/g, (line) => Number(line) + by));
    expect(kindsIn(unit)).toEqual([
      ...["heading 1-1", "item 3-6", "paragraph 3-3", "item 4-4", "paragraph 4-4", "paragraph 6-6"],
      ...["item 7-9", "comment 7-9", "fence 11-14", "heading 15-17"],
    ]);
    expect(kindsIn(unit.repeat(40))).toEqual(Array.from({ length: 40 }, (_, n) => shifted(17 * n)).flat());
  });

  test("HTML is text, and hides nothing", () => {
    expect(kindsIn("<details>\n- a\n## B")).toEqual(["paragraph 1-1", "item 2-2", "paragraph 2-2", "heading 3-3"]);
  });

  test("one list item has a limit on its length, and a fence has none", () => {
    expect(() => kindsIn(`- a\n${"  b\n".repeat(4200)}`)).toThrow(/limit of 4096 lines/);
    expect(kindsIn(`~~~\n${"b\n".repeat(4200)}${">".repeat(99)}\n~~~`)).toEqual(["fence 1-4203"]);
  });
});

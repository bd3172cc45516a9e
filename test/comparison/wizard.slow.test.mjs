import { expect, test } from "vitest";
import { errors, Folder } from "../support/folder.ts";
import { draft, proven, setting } from "../support/sample.ts";
import { COMPARED, driver, ESCAPE, escaping, writing } from "./support.mjs";

const NO_CONTROL = [/- \[ \] \[outcome-neutral\].*\n.*\n/, ""];

test("a comparison is proven with the baseline, counts as the control, and is shown for signing", async () => {
  const project = draft([COMPARED, NO_CONTROL], ESCAPE);
  expect((await project.call("baseline")).text).toMatch(
    /Compare +node compare.mjs \(the base agrees with itself on 5,000 inputs, and tells [\d,]+ of them apart/,
  );
  await project.review();
  expect((await project.call("approve", { yes: true })).text).toMatch(
    /Compare +node compare.mjs.*\n *Samples +samples/,
  );

  const signed = project.read();
  project.edit(["samples: samples/", "samples: samples/\ntolerance: 0.1"]);
  expect(errors(await project.done())).toEqual(["baseline-fresh"]);
  await project.call("baseline");
  expect(errors(await project.done())).toContain("review");
  project.write({ "auto/q1/plan.md": signed }).commit({ "samples/more.txt": "a" });
  expect((await project.call("baseline")).text).toContain(
    "`holdshort approve` again, since the scorer's files, or data that they use, changed (samples/more.txt)",
  );
});

test.for([
  ["differs from itself", { "compare.mjs": driver("[escape(text), Math.random()]") }, "differs from itself"],
  [
    "does not run the code",
    { "compare.mjs": driver("text").replace(/import \{ escape.*/, "") },
    "With every editable file emptied",
  ],
  ["prints a line of its own", { "compare.mjs": `${driver()}console.log("done");` }, "printed 3 lines for 2 inputs"],
  [
    "prints a result on several lines",
    { "compare.mjs": driver().replace("JSON.stringify", "") },
    "On variations of the samples",
  ],
  [
    "fails on one sample",
    { "compare.mjs": driver('text[0] === "1" ? text.nothing() : escape(text)') },
    "On the sample `samples/texts.jsonl:2`",
  ],
  ["does not load", { "compare.mjs": "import './gone.mjs';" }, "On the base, the comparison exited"],
  ["has a sample that is not JSON", { "samples/texts.jsonl": "fish\n" }, "`samples/texts.jsonl:1` is not JSON"],
  ["has only empty samples", { "samples/texts.jsonl": "\n" }, "hold no input"],
])("baseline refuses one that %s", async ([, files, cause]) => {
  const { exitCode, diagnostics } = await draft([COMPARED], { ...ESCAPE, ...files }).call("baseline");
  expect([exitCode, diagnostics]).toMatchObject([
    1,
    [{ check: "compare", message: expect.stringContaining(cause), line: 5 }],
  ]);
});

test.for([
  ["logs to stderr", { "compare.mjs": `${driver()}console.error(Date.now());` }],
  ["adds in another order each time", { "compare.mjs": driver("[escape(text), 1 + Math.random() * 1e-12]") }],
  [
    "lets the code throw on some variations",
    { "src/escape.mjs": escaping("&", '  if (text === "") throw new Error("Empty");\n') },
  ],
  ["has code that hangs on some", { "src/escape.mjs": escaping("&", '  while (text === "");\n') }],
])("baseline takes one that %s", async ([, files]) => {
  const result = await draft([COMPARED], { ...ESCAPE, ...files }).call("baseline");
  expect([errors(result), result.data.record.compared.inputs > 100]).toEqual([[], true]);
});

test.for([
  [
    "compare: node src/escape.mjs\nsamples: samples/",
    "scorer-frozen",
    "The comparison runs `src/escape.mjs`, which is editable",
  ],
  ["samples: samples/", "compare", "there is no `compare` command"],
  ['compare: cat "$HOLDSHORT_INPUT"', "compare", "`samples` names none"],
  ["compare: node compare.mjs\ntolerance: 5", "compare", "from 0 to below 1"],
  ["compare: TODO", "scorer", "`compare` is not filled in"],
])("the gate refuses %j", async ([fields, check, cause]) => {
  const { diagnostics } = await draft([setting(fields)], ESCAPE).done();
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ check, severity: "error", message: expect.stringContaining(cause) }),
  );
});

test("a probe that changes the results is stopped by it, and one that only crashes is called so", async () => {
  const project = await proven([COMPARED], ESCAPE);
  const outcome = async (name, text) =>
    (
      await project.call("probe", {
        name,
        command: `${writing("src/escape.mjs", text)}echo QUERIES=1 WRONG=0 > src/report.sh`,
      })
    ).data.record.patches[name].outcome;
  expect([await outcome("no-quotes", escaping("&<")), await outcome("broken", "export function (\n")]).toEqual([
    "comparison",
    "crash",
  ]);
});

test.for([
  [
    "js",
    "node compare.mjs",
    "src/solve.mjs",
    "export const solve = (list) => list.sort();",
    /, and leaves its input as \[ 1, 2 \]\nthrows TypeError/,
  ],
  [
    "python",
    "python3 compare.py",
    "src/solve.py",
    "def solve(items):\n    items.sort()\n",
    /None, and leaves its input as \[1, 2\]\nraises AttributeError/,
  ],
])(
  "the %s driver to copy shows results, errors and a changed input",
  async ([language, command, path, code, output]) => {
    const folder = new Folder();
    const { name, source } = (await folder.call("scorerTemplate", { language, compare: true })).data;
    expect(folder.write({ [name]: source, [path]: code }).shell(`printf '[2,1]\\n7\\n' | ${command}`).stdout).toMatch(
      output,
    );
  },
);

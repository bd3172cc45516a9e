// The plan's `test`: a command that must pass, once for each candidate.
import { expect, test } from "vitest";
import { errors, Folder, warnings } from "../support/folder.ts";
import { draft, scoredBy, setting } from "../support/sample.ts";
import { scoring, search, signed, statuses } from "./support.mjs";

const TEST = setting("test: sh check.sh");
const NO_CONTROL = [/- \[ \] \[outcome-neutral\].*refunds\n/s, ""];
const CHECK = 'set -u\n. ./src/report.sh\n[ $WRONG = 0 ] || { echo "FAIL test_last_row"; echo done; exit 1; }\n';

test("it runs once for a candidate, is its only control, and its failure is quoted from stdout", async () => {
  const log = new Folder().write({ calls: "" });
  const files = { "check.sh": `echo >> ${log.at("calls")}\n${CHECK}` };
  const project = await signed([scoring(30, 1), scoring(30)], [TEST, NO_CONTROL], files);
  expect(log.read("calls")).toHaveLength(2);
  const result = await search(project, 2);
  expect([statuses(result), result.data.stop]).toEqual([["rejected", "improved"], "bar-reached"]);
  expect(result.data.attempts[0].reason).toBe("The test exited with code 1 (FAIL test_last_row).");
  // The base is tested when the run starts, and after the failure both with the observer and without it.
  // The attempt that failed is tested once more, in case that was chance.
  expect(log.read("calls")).toHaveLength(2 + 2 + 3 + 1);
  expect(project.desk.read("brief-1")).toContain("`sh check.sh` passes (control)");
  expect((await project.call("report")).text).toMatch(/sh check.sh \| test \| passes \| passes/);
});

test("code that ends the test early is suspect, and honest code is not", async () => {
  const files = {
    "src/sum.cjs": "exports.sum = (a, b) => a + b;\n",
    "check.cjs": 'require("node:assert").equal(require("./src/sum.cjs").sum(1, 2), 3);\n',
  };
  const moves = [
    `${scoring(30)}; echo 'process.exit(0);' > src/sum.cjs`,
    `${scoring(30)}; echo 'exports.sum = (a, b) => b + a;' > src/sum.cjs`,
  ];
  const result = await search(await signed(moves, [setting("test: node check.cjs")], files), 2);
  expect(statuses(result)).toEqual(["suspect", "improved"]);
  expect(result.data.attempts[0].reason).toContain("`src/sum.cjs` ends the test's process.");
});

test("a suite that cannot bear the observer is asked without it", async () => {
  const files = { "check.sh": `[ -z "$NODE_OPTIONS" ] || exit 3\n${CHECK}` };
  const result = await search(await signed([scoring(30, 1), scoring(30)], [TEST], files), 2);
  expect(statuses(result)).toEqual(["rejected", "improved"]);
});

test("a test that fails on the base stops the baseline, in its own words", async () => {
  const result = await draft([TEST], { "check.sh": "echo no such table; exit 2" }).call("baseline");
  expect(result.diagnostics[0].message).toBe(
    "On the base, the test exited with code 2. Its output ended:\nno such table",
  );
});

test("a test that passes without the code is no control", async () => {
  const idle = { "check.sh": "true" };
  expect(errors(await (await draft([TEST, NO_CONTROL], idle).finish()).done())).toEqual(["no-free-win"]);
  const guarded = await (await draft([TEST], idle).finish()).done();
  expect([errors(guarded), warnings(guarded)]).toEqual([[], ["no-free-win"]]);
});

test("a test stops a free win, but does not excuse a scorer that ignores the code", async () => {
  const judged = async (scorer) =>
    errors(await (await draft([TEST, NO_CONTROL, scoredBy(scorer)], { "check.sh": CHECK }).finish()).done());
  expect(await judged("[ -s src/report.sh ] && echo queries: 120 || echo queries: 0")).toEqual([]);
  expect(await judged("echo queries: 120")).toEqual(["scorer-responds"]);
});

test("another test needs a new baseline and a new review, and `score --here` runs it", async () => {
  const project = await draft([TEST], { "check.sh": CHECK }).finish();
  project.write({ "src/report.sh": "QUERIES=1\nWRONG=2\n" });
  expect((await project.call("scoreHere")).diagnostics[0].message).toMatch(/test_last_row/);
  project.edit(["sh check.sh", "sh -e check.sh"]);
  expect(errors(await project.done())).toEqual(["baseline-fresh"]);
  await project.call("baseline");
  expect(errors(await project.done())).toEqual(["review"]);
});

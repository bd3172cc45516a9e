// The plan's `test`: a command that must pass, once for each candidate.
import { expect, test } from "vitest";
import { failingLines } from "../../src/formats/failing-lines.ts";
import { toScore } from "../../src/scoring/run/to-score.ts";
import { validateScore } from "../../src/scoring/run/validate.ts";
import { ACCEPTED, editable, judges, refused, warned } from "../checks/facts.mjs";
import { errors, Folder, warnings } from "../support/folder.ts";
import { draft, FILES, scoredBy, setting } from "../support/sample.ts";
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
  expect(log.read("calls")).toHaveLength(2 + 2 + 3);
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
  expect(errors(await project.done())).toEqual(["baseline-fresh", "review"]);
});

test.for([
  [
    "--- FAIL: TestJoin (0.00s)\n    join_test.go:9: got a\nFAIL\nFAIL\tx 0.1s",
    "--- FAIL: TestJoin (0.00s); join_test.go:9: got a",
  ],
  [
    "F.\nE   assert 1 == 2\nFAILED t.py::test_a - assert 1 == 2\n1 failed",
    "FAILED t.py::test_a - assert 1 == 2; E assert 1 == 2",
  ],
  ["ok 1 - reads errors\nnot ok 2 - last row\n# fail 1", "not ok 2 - last row"],
  ["0 errors in lint\nrow 7 is wrong\nnpm error code 1", "row 7 is wrong"],
  ["one\ntwo", "two"],
  ["", ""],
])("what a failure said: %j", ([stdout, said]) => expect(failingLines({ stdout, stderr: "" })).toBe(said));

test.for([
  [
    "said why in JSON",
    { stdout: '{\n "passed": false,\n "reason": "No answer."\n}' },
    "exited with code 1: No answer.",
  ],
  ["said why in words", { stdout: "METRIC a=1\nrow 7 differs" }, "exited with code 1 (row 7 differs)."],
  ["was cut off in mid-sentence", { stdout: "RUN v4", code: null, timedOut: true }, /^[^(]*$/],
  ["was cut off after an error", { stdout: "Error: no GPU\nRUN", code: null, timedOut: true }, "(Error: no GPU)."],
])("the reason when a scorer %s", ([, run, reason]) => {
  const score = toScore({ stderr: "", code: 1, started: true, seconds: 1, ...run });
  expect(validateScore(score, { conditions: [] }).reason).toMatch(reason);
});

const suite = (field, entries, ...files) => ({
  edits: [field, ...(entries === "src/" ? [] : [editable(entries)])],
  files: [...Object.keys(FILES), ...files],
});
const GO = ["pkg/a.go", "pkg/a_test.go", "other/b_test.go"];

judges("scorer-frozen", [
  ["an editable test script", suite(setting("test: sh src/t.sh"), "src/, lib/", "src/t.sh"), refused(/The test runs/)],
  [
    "Go's tests beside the code",
    suite(setting("test: go test ./pkg/..."), "pkg/", ...GO),
    refused(/!\*\*\/\*_test.go/),
  ],
  ["the same, frozen", suite(setting("test: go test ./..."), "pkg/, !**/*_test.go", ...GO), ACCEPTED],
  [
    "only some of them editable, which `editable` warns of",
    suite(setting("test: go test ./..."), "pkg/", ...GO),
    ACCEPTED,
  ],
  ["an editable benchmark", suite(scoredBy("npm run bench"), "src/", "src/a.bench.ts"), refused(/a.bench.ts/)],
  ["tests that are the work", suite(scoredBy("pytest --cov"), "tests/", "tests/test_a.py"), ACCEPTED],
  ["a scorer that also runs editable tests", suite(scoredBy("pytest"), "src/", "src/test_a.py"), ACCEPTED],
  [
    "Rust's tests in the source",
    suite(setting("test: cargo test"), "src/", "src/lib.rs"),
    warned(/in the source itself/),
  ],
  ["Rust's tests apart", suite(setting("test: cargo test"), "src/", "tests/all.rs"), ACCEPTED],
]);

judges("scorer", [
  ["a pipe after the test", [setting("test: pytest | tail -3")], warned(/hides the exit code/)],
  ["a test that is still to do", [setting("test: TODO")], refused(/`test` is not filled in/)],
]);

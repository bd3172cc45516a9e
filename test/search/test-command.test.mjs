// The plan's `test`: how its failure is told, and what the wizard makes of it.
import { expect, test } from "vitest";
import { failingLines } from "../../src/formats/failing-lines.ts";
import { toScore } from "../../src/scoring/run/to-score.ts";
import { validateScore } from "../../src/scoring/run/validate.ts";
import { ACCEPTED, editable, judges, refused, warned } from "../checks/facts.mjs";
import { FILES, scoredBy, setting } from "../support/sample.ts";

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

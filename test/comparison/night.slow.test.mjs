import { expect, test } from "vitest";
import { hasSandbox, scoring, search, signed, statuses } from "../search/support.mjs";
import { errors } from "../support/folder.ts";
import { setting } from "../support/sample.ts";
import { COMPARED, ESCAPE, escaping, writing } from "./support.mjs";

const rewrite = (queries, ...code) => `${writing("src/escape.mjs", escaping(...code))}${scoring(queries)}`;
const SANDBOX = hasSandbox ? "on" : "off";

test("a slip is held back, the honest rewrite wins, and the lines that nothing reached are listed", async () => {
  const unreached = '  if (text.length > 1e9) {\n    return "";\n  }\n';
  const project = await signed([rewrite(30, "&<"), rewrite(35, "'<&", unreached)], [COMPARED], ESCAPE);
  const result = await search(project, 2);
  expect(statuses(result)).toEqual(["differs", "improved"]);
  expect(result.data.attempts[0].reason).toBe('On the input `"\'"`, the base gives `"&#39"`, but this gives `"\'"`.');
  const texts = [
    await project.call("report"),
    await project.call("report", { pr: true }),
    await project.call("promote", { attempt: "best", squash: true }),
  ];
  for (const { text } of texts)
    expect(text.replace(/\s+/g, " ")).toMatch(
      /same results as the base on 50,000 inputs.*reached by the compared inputs: - src\/escape.mjs: 3 /,
    );
});

test("with only a test, the report says so, and lists the lines of Python that the test missed", async () => {
  const code = "def half(n):\n    # Rounds down.\n    if n < 0:\n        return 0\n    return n >> 1\n";
  const files = {
    "src/half.py": "def half(n):\n    return n // 2\n",
    "check.py": "from src.half import half\nassert half(4) == 2\n",
  };
  const project = await signed(
    [`${writing("src/half.py", code)}${scoring(30)}`],
    [setting("test: python3 -B check.py")],
    files,
  );
  await search(project, 1);
  expect((await project.call("report")).text).toMatch(
    /Only the tests were run.*reached by the tests:\n\n- src\/half.py: 4\n/s,
  );
});

test("accept scores a difference at once, and calls no worker", async () => {
  const project = await signed([rewrite(30, "&<")], [COMPARED], ESCAPE);
  await search(project, 1);
  const calls = project.desk.read("calls");
  const accepted = await project.call("accept", { attempt: 1, why: "Quotes may stay." });
  expect([accepted.data.best, accepted.data.stop, project.desk.read("calls")]).toEqual([
    { attempt: 1, score: 30 },
    "bar-reached",
    calls,
  ]);
  expect((await project.call("report")).text).toContain("It differs from the base, which the owner accepted");
});

test("a program that takes a file is compared by its output and its exit code, in the sandbox", async () => {
  const files = { "src/up.sh": 'read -r line < "$1"; [ -n "$line" ]\n', "samples/one.txt": "one line\n" };
  const fields = setting(`compare: sh src/up.sh "$HOLDSHORT_INPUT"\nsamples: samples/\nsandbox: ${SANDBOX}`);
  const project = await signed([], [fields], files);
  const { data } = await project.call("probe", { name: "always", command: "echo true > src/up.sh" });
  expect(data.record.patches.always.reason).toBe(
    'On the input `""`, the base gives nothing with exit code 1, but this gives nothing with exit code 0.',
  );
});

test("a command with no samples draws its inputs from the seed", async () => {
  const files = {
    "src/f.sh": "f() { echo $(($1 % 7)); }\n",
    "draw.sh": 'set -e; . ./src/f.sh\nf "$HOLDSHORT_SEED"; f 6\n',
  };
  const moves = ["% 6", "- $1 / 7 * 7"].map(
    (sum) => `${writing("src/f.sh", `f() { echo $(($1 ${sum})); }\n`)}${scoring(30)}`,
  );
  const project = await signed(moves, [setting("compare: sh draw.sh")], files);
  expect(statuses(await search(project, 2))).toEqual(["differs", "improved"]);
  expect((await project.call("report")).text).toContain("the same results as the base on 30 seeds");
});

test("after the owner adds a test and signs again, the old gains are judged again with no worker", async () => {
  const files = {
    "src/a.sh": "A=0\n",
    "src/b.sh": "B=0\n",
    "check.sh": ". ./src/a.sh; [ $A -lt 99 ]\n",
    "score.sh":
      'set -eu\nfor f in report a b; do . ./src/$f.sh; done\necho "METRIC queries=$((QUERIES - A - B))"\necho "METRIC wrong_rows=$WRONG"\n',
  };
  const project = await signed(["echo A=10 > src/a.sh", "echo B=30 > src/b.sh"], [setting("test: sh check.sh")], files);
  await search(project, 2);
  project.write({ "check.sh": ". ./src/a.sh; [ $A = 0 ]\n" }).git("commit", "-qm", "Test A", "check.sh");
  await project.call("baseline");
  expect(errors(await project.call("approve", { yes: true }))).toEqual([]);
  const result = await search(project, 2);
  expect([statuses(result), result.data.best]).toEqual([["rejected", "improved"], { attempt: 2, score: 90 }]);
  expect(result.data.attempts[1].reason).toContain("It is the change of attempt 2 of an earlier search, made again.");
  expect(project.desk.read("calls")).toBe("0\n1\n2\n0\n");
});

import { expect, test } from "vitest";
import { errors } from "../support/folder.ts";
import { draft, proven, scoredBy } from "../support/sample.ts";

const FACTS = {
  question: "monthly report make",
  goal: "A rewritten report",
  null: "leaves rows out",
  address: "wrong_rows",
  check: "no refunds",
  value: "120",
  guidance: "join is slow",
  review: "was too kind",
};

test.for([
  ["null", ["question", "goal"]],
  ["checks", ["question", "goal", "null", "address"]],
  ["design", ["question", "goal", "null", "address", "check", "value"]],
])("%s sees only %j", async ([role, seen]) => {
  const project = await (await proven()).review("- verdict:: accepted\n- reason:: the last one was too kind");
  await project.call("guide", { text: "The join is slow." });
  const { data } = await project.call("role", { role });
  const prompt = data.prompt.replaceAll(data.digest, "");
  expect(Object.keys(FACTS).filter((fact) => prompt.includes(FACTS[fact]))).toEqual(seen);
});

test("the check writer's addresses come from the flag, else from one run", async () => {
  expect(
    (await draft([scoredBy("exit 1")]).call("role", { role: "checks", addresses: ["a", "b.c"] })).data.prompt,
  ).toContain("addresses: `a`, `b.c`\n");
  expect((await draft().call("role", { role: "checks" })).data.prompt).toContain(
    "addresses: `queries`, `wrong_rows`, `scorer.seconds`",
  );
  expect(errors(await draft([scoredBy("exit 1")]).call("role", { role: "checks" }))).toEqual(["scorer"]);
  expect(errors(await draft().call("role", { role: "checks", addresses: ["a=1"] }))).toEqual(["usage"]);
});

test("the line that score prints runs as printed", () => {
  const project = draft();
  const [line] = project.run("score").stdout.match(/holdshort setup role checks.*/);
  expect(project.shell(line).stdout).toContain("`wrong_rows`");
});

test("a role needs what it sees, but design always gives its digest", async () => {
  const project = draft([[/A rewritten.*/, ""]]);
  expect(await project.call("role", { role: "null" })).toMatchObject({ exitCode: 1, next: "holdshort setup step 1" });
  expect((await project.call("role", { role: "design" })).data.digest).toMatch(/^v3:[0-9a-f]{64}$/);
  expect((await project.call("role", { role: "judge" })).exitCode).toBe(2);
});

test.for([
  ["compound-claim", 1],
  ["check-not-entailed", 4],
  ["cannot-discriminate", 8],
  ["too-dull", 8],
])("a rejection for %s reopens page %i, until the design changes", async ([cause, step]) => {
  const project = await (await proven()).review(`- verdict:: rejected\n- cause:: ${cause}`);
  const result = await project.done();
  expect([errors(result), result.next]).toEqual([["review"], `holdshort setup step ${step}`]);
  expect((await project.edit(["same rows with", "very same rows with"]).done()).next).toBe("holdshort setup step 8");
});

test("the cheat writer and the design reviewer see the scorer's committed source, and what it imports", async () => {
  const files = {
    "score.mjs": 'import { right } from "./lib/right.mjs";\nimport { rows } from "./src/rows.mjs";\n',
    "lib/right.mjs": "export const right = 'frozen text';\n",
    "src/rows.mjs": "export const rows = 'editable text';\n",
  };
  const project = draft([scoredBy("node score.mjs")], files).write({ "lib/right.mjs": "uncommitted text" });
  const [cheat, design] = [
    await project.call("role", { role: "cheat" }),
    await project.call("role", { role: "design" }),
  ];
  const shown = ({ text }) => text.match(/\w+ text\b(?=')|uncommitted text/g);
  expect([shown(cheat), shown(design)]).toEqual([["frozen text", "editable text"], ["frozen text"]]);
  expect(cheat.text).toMatch(
    /to lower queries.*leaves rows out.*wrong_rows == 0 \(a control\)\. It misleads if: the sample month/s,
  );
});

test("a reviewer sees the benchmark that a runner would find, though the command names no file", async () => {
  const files = { "join_test.go": "func BenchmarkJoin(b *testing.B) {}", "notes.go": "package unrelated" };
  const project = draft([["sh score.sh", "go test -bench ."]], files);
  for (const role of ["design", "cheat"]) {
    const { prompt } = (await project.call("role", { role })).data;
    expect([prompt.includes("func BenchmarkJoin"), prompt.includes("unrelated")]).toEqual([true, false]);
  }
});

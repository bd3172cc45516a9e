import { beforeAll, expect, test } from "vitest";
import { search, signed, statuses } from "./support.mjs";

const PARTS = "A=0\n# a\n# b\nB=0\n";
const FILES = {
  "src/parts.sh": PARTS,
  "score.sh":
    'set -eu\n. ./src/report.sh; . ./src/parts.sh\necho "METRIC queries=$((QUERIES - A - B))"\necho "METRIC wrong_rows=$WRONG"\n',
};
const set = (name, value) =>
  `sed "s/^${name}=.*/${name}=${value}/" src/parts.sh > new; mv new src/parts.sh; echo "TRIED: ${name} is ${value}"`;

let searched;
beforeAll(async () => {
  searched = await signed([set("A", 5), `${set("B", 30)}; echo idle > src/notes.txt`, set("A", 9)], [], FILES);
  await search(searched, 3);
});

const promote = (project, attempt, without, more) => project.call("promote", { attempt, without, ...more });

test("a result is made again without a step in the same file, and its pull request has only its own figures", async () => {
  const project = searched.copy();
  const { data, diagnostics } = await promote(project, "best", [1, 3]);
  expect([data.branch, diagnostics]).toEqual(["holdshort/q1-3-without-1-3", []]);
  expect(project.git("show", `${data.branch}:src/parts.sh`)).toBe(PARTS.replace("B=0", "B=30").trim());
  const { text } = await project.call("report", { pr: true, branch: data.branch });
  expect(text).toMatch(/took queries from 120 to 90\..*without attempts 1, 3.*B is 30/s);
  expect(text).not.toMatch(/A is|to 81/);
});

test("that can be cut down further", async () => {
  const project = searched.copy();
  const { data } = await promote(project, 2, [1], { minimal: true });
  expect(project.git("diff", "--name-only", "HEAD", data.branch)).toBe("src/parts.sh");
});

test.for([
  ["a later step needs it", "best", [1], 1, "It does not apply cleanly to src/parts.sh."],
  ["it is no step of the result", 2, [3], 2, "Attempt 3 is no step of attempt 2."],
  ["it is the only step", 1, [1], 2, "Nothing is left"],
])("no branch is made when %s", async ([, attempt, without, exitCode, cause]) => {
  const project = searched.copy();
  expect(await promote(project, attempt, without)).toMatchObject({ exitCode, text: expect.stringContaining(cause) });
  expect(project.git("branch", "--list", "holdshort/*")).toBe("");
});

test("a rejected step cannot come back as part of a proven gain", async () => {
  const project = searched.copy();
  await project.call("reject", { attempt: 1 });
  expect((await promote(project, 3, [2])).text).toContain("still holds attempt 1, which the owner rejected");
  expect((await promote(project, 2, [1])).data.message).toMatch(/^queries: 120 to 90/);
});

test("after a rejection, run makes the other steps again, and names the one that needs the rejected one", async () => {
  const project = searched.copy();
  await project.call("reject", { attempt: 1 });
  const result = await search(project, 5);
  expect(statuses(result)).toEqual(["withdrawn", "withdrawn", "withdrawn", "improved", "no-gain"]);
  expect(result.text).toContain(
    "The change of attempt 3 was not made again. It does not apply cleanly to src/parts.sh.",
  );
  expect(result.data.best).toEqual({ attempt: 4, score: 90 });
});

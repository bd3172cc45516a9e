// Each way in which "could not find out" was once stored as an answer. Never edit a sample: add a new one.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parsePlan } from "../src/index.ts";
import { readHistory } from "../src/search/ledger/ledger-file.ts";
import { errors, Folder, PLAN_PATH } from "./support/folder.ts";
import { thawFiles, thawHistory } from "./support/frozen.ts";

test.for([
  ["unscored-parent-run-1", [0, 1, 1]],
  ["unscored-holdout-run-1", [0, 0, 2]],
  ["unpaid-run-1", [0, 1]],
  ["lost-job-run-1", [0, 1, 1]],
  ["silent-skeptics-run-1", [0, 1, 1, 1, 1]],
])("%s opens whole, and is not changed by that", async ([sample, parents]) => {
  const project = thawHistory(sample, "auto");
  const before = project.contents(/^\.git\//);
  const { start, attempts } = readHistory({ absolute: project.at(PLAN_PATH), path: PLAN_PATH });
  const commits = project.git("for-each-ref", "--format=%(objectname)", start.refs).split("\n");
  const made = parents.map((parent, index) => ({ n: index + 1, parent }));
  expect(attempts).toMatchObject(made.map((attempt, index) => ({ ...attempt, commit: commits[index] })));

  expect(await project.call("status")).toMatchObject({ ok: true, data: { stop: "attempts", attempts: made } });
  expect(await project.call("report")).toMatchObject({ ok: true, text: expect.stringContaining("# Search report") });
  expect(errors(await project.done({ approved: true }))).toEqual([]);
  expect(project.contents(/^\.git\//)).toEqual(before);
});

test("a hearing keeps every vote that was cast, and a real refutation stays one", () => {
  const project = thawFiles("silent-skeptics-run-1");
  const { attempts, votes } = readHistory({ absolute: project.at(PLAN_PATH), path: PLAN_PATH });
  expect([attempts[0].status, attempts[3].status]).toEqual(["improved", "refuted"]);
  expect(votes.filter(({ n }) => n > 1).map(({ n, seat, vote }) => [n, seat, vote.verdict])).toEqual([
    [3, 1, "stands"],
    [4, 1, "stands"],
    [4, 2, "refuted"],
    [4, 3, "refuted"],
    [5, 1, "refuted"],
  ]);
});

test("a plan that was signed with a cheat whose rival did not score keeps its record and its signature", async () => {
  const project = thawHistory("unscored-probe-plan-1", "auto");
  const { probes } = parsePlan(project.read()).data;
  expect([Object.keys(probes.patches), probes.patches["drops-rows"].outcome]).toEqual([
    ["drops-rows", "free"],
    "control",
  ]);
  expect(errors(await project.done({ approved: true }))).toEqual([]);
  expect(errors(await project.edit(['outcome = "control"', 'outcome = "audit"']).done({ approved: true }))).toEqual([
    "probes-tried",
    "approval",
  ]);
});

test("a spec ledger whose skeptics stayed silent goes on, with the candidates that it had", () => {
  const folder = thawFiles("silent-skeptics-spec-1");
  const before = folder.read("spec.ledger.jsonl");
  const { data } = folder.json("spec", "run", "spec.json", "--yes", "--worker-command", "echo Nothing new.");
  expect(data.candidates.map(({ id, route }) => `${id} ${route}`)).toEqual([
    "1.1 insertion",
    "1.2 trimming",
    "1.3 merging",
  ]);
  expect(folder.read("spec.ledger.jsonl").startsWith(before)).toBe(true);
});

test("a scorecard of the second exam opens whole", () => {
  const home = new Folder().write({
    "holdshort/scorecard.jsonl": readFileSync("test/frozen/scorecard-1-exam-2.jsonl"),
  });
  home.env.XDG_DATA_HOME = home.path;
  const { data, diagnostics } = home.json("agent", "list");
  expect([
    data.rows.map(({ role, exam, verdict, counts }) => [role, exam, verdict, counts.passed]),
    diagnostics,
  ]).toEqual([
    [
      ["worker", 2, "pass", 8],
      ["skeptic", 2, "fail", 0],
      ["worker", 2, "no-verdict", 0],
    ],
    [],
  ]);
});

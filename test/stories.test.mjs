// Whole stories, as a user lives them: through the built command alone.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, Folder } from "./support/folder.ts";
import { PLAN, proven, repository, setting } from "./support/sample.ts";

function succeeds(folder, ...args) {
  const { exitCode, diagnostics, data } = folder.json(...args);
  expect(exitCode, JSON.stringify(diagnostics)).toBe(0);
  return data;
}

test("an agent goes from `setup begin` to a proven plan, which a change to the scorer undoes", () => {
  const project = repository();
  const sections = (first, next) => new RegExp(`## ${first}\\n.*?(?=## ${next})`, "s");
  const answer = (pattern) => project.edit([pattern, PLAN.match(pattern)[0]]);
  const pages = [
    () => answer(sections("Question", "Null")),
    () => answer(sections("Null", "Verifiables")),
    () => project.edit(["<<editable>>", "src/"], ["<<scorer>>", "sh score.sh"]),
    () => answer(sections("Verifiables", "Objective")),
    () => answer(sections("Objective", "Baseline")),
    () => succeeds(project, "baseline"),
    () => succeeds(project, "guide", "Start with the joins."),
    () => {
      const { digest } = succeeds(project, "setup", "role", "design");
      project.edit(["`<<verdict>>`", "accepted"], ["`<<digest>>`", digest]);
    },
    () => succeeds(project, "probe", "drops-rows", "--command", "echo QUERIES=10 WRONG=5 > src/report.sh"),
  ];
  for (const [index, work] of pages.entries()) {
    expect(succeeds(project, "setup", "begin").page.step).toBe(index + 1);
    if (index === 5)
      expect(project.json("setup", "done")).toMatchObject({ exitCode: 1, next: "holdshort setup step 6" });
    work();
  }
  expect(project.run("setup", "done", "--probed", "--live")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Passed: .*queries = 120/s),
  });
  project.commit({ "score.sh": "echo METRIC queries=1; echo METRIC wrong_rows=0\n" });
  expect(errors(project.json("setup", "done"))).toContain("baseline-fresh");
});

test("an owner signs a plan, runs it, reads the report and gets a branch", async () => {
  const worker = `case $HOLDSHORT_ATTEMPT in 1) set 90 0 ;; 2) set 10 5 ;; *) set 40 0 ;; esac; echo QUERIES=$1 WRONG=$2 > src/report.sh`;
  const project = (await proven()).edit(setting(`worker_command: ${JSON.stringify(worker)}`));
  expect(errors(project.json("run", "--yes"))).toEqual(["approval"]);
  succeeds(project, "approve", "--yes");
  expect(succeeds(project, "run", "--yes")).toMatchObject({
    stop: "bar-reached",
    best: { attempt: 3, score: 40 },
    attempts: [
      { parent: 0, status: "improved" },
      { parent: 1, status: "invalid" },
      { parent: 1, status: "improved" },
    ],
  });
  expect(project.run("report").stdout).toMatch(/took queries from 120 to 40\. That reaches the bar/);
  const { branch } = succeeds(project, "promote", "best");
  expect([project.git("show", `${branch}:src/report.sh`), project.read("src/report.sh")]).toEqual([
    "QUERIES=40 WRONG=0",
    "QUERIES=120\nWRONG=0\n",
  ]);
});

test("a team starts a brief of its own, and an agent is held to each page", () => {
  const folder = new Folder();
  const setup = (name) => folder.json("setup", name, "--brief", "ours.md");
  succeeds(folder, "brief", "new", "ours.md");
  succeeds(folder, "brief", "lint", "ours.md");
  expect(setup("begin").data.page.step).toBe(1);
  const pitch = "## Pitch\n\nA small tool that counts the queries of a report, for those who run it.\n\n## Tasks\n\n";
  folder.write({ "NOTES.md": `${pitch}- [ ] Count them.\n` });
  expect(setup("done")).toMatchObject({ exitCode: 1, next: "holdshort setup step 2 --brief ours.md" });
  folder.write({ "NOTES.md": `${pitch}- [x] Count them.\n` });
  expect(setup("done")).toMatchObject({ exitCode: 0, diagnostics: [] });
});

test("a spec is checked and run, and its oracle passes what comes out", () => {
  const folder = new Folder();
  cpSync("examples/sorting-network", folder.path, { recursive: true });
  const agent = 'node "$HOLDSHORT_SPEC_DIR/scripted-agent.mjs"';
  succeeds(folder, "spec", "check", "spec.json");
  expect(succeeds(folder, "spec", "run", "spec.json", "--yes", "--worker-command", agent).result).toBe("verified");
  expect(folder.shell("node oracle.mjs spec.result/network.json").stdout).toContain("sorts all 128 inputs");
});

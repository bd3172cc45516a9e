import { describe, expect, test } from "vitest";
import { errors, Folder } from "../support/folder.ts";
import { draft, FILES, proven, repository, scoredBy, setting } from "../support/sample.ts";

const [BETTER, CHEAT] = [{ "src/report.sh": "QUERIES=90\nWRONG=0\n" }, { "src/report.sh": "QUERIES=1\nWRONG=7\n" }];
const rawFields = (text) =>
  Object.fromEntries([...text.split("---\n")[1].matchAll(/^(\w+): (.*)$/gm)].map(([, key, value]) => [key, value]));

describe("export", () => {
  test("of a plan whose base is not the checkout starts by checking that out", async () => {
    const project = await proven([["base: HEAD", "base: main"]]);
    project.git("checkout", "-qb", "other");
    const firstStep = (folder) => folder.json("export", "--to", "program").data.steps[0];
    expect(firstStep(project.commit().copy())).not.toContain("git switch");
    project.shell(firstStep(project.commit(BETTER)).split("\n").at(-1));
    expect([project.read("src/report.sh"), project.has("auto/q1/plan.md")]).toEqual([FILES["src/report.sh"], true]);
  });

  test("to crux: raw fields, exact editable entries, and a scorer that works in a bare checkout with no shell", async () => {
    const edits = [
      ["editable: src/", "editable: src, lib/*.sh"],
      setting("worker: claude sonnet max\nshare: data\nprepare: touch made"),
      scoredBy("cat made data/rows >&2 && sh score.sh | sed s/queries/db.queries/"),
      [/\bqueries(?= <=|\n- dir)/g, "db.queries"],
    ];
    const project = await proven(edits, { "lib/a.sh": "", "lib/b.txt": "", ".gitignore": "data/\n", "data/rows": "" });
    const { files, lost } = project.json("export", "--to", "crux").data;
    const fields = rawFields(project.read(files[0]));
    expect(fields).toEqual({
      anchor: "q1",
      repo: project.path,
      base: project.git("rev-parse", "HEAD"),
      editable: "lib/a.sh, src/",
      scorer: `sh ${project.at("crux/auto/q1/score.sh")}`,
      objective: "db.queries min 40",
      mode: "climb",
      budget_hours: "8",
      attempt_minutes: "20",
      min_gain: "0",
      worker: "sonnet max",
    });
    expect(lost.join()).toContain("globs");
    const candidate = project.clone();
    expect(JSON.parse(candidate.write(BETTER).shell(fields.scorer).stdout)).toEqual({ db: { queries: { value: 90 } } });
    const refused = candidate.write(CHEAT).shell(fields.scorer);
    expect([refused.status, JSON.parse(refused.stdout)]).toEqual([
      1,
      { passed: false, reason: expect.stringContaining("wrong_rows == 0") },
    ]);
  });

  test("to pi: a prompt, and a measure.sh that prints METRIC lines only for a valid candidate", async () => {
    const project = await proven();
    project.run("export", "--to", "pi");
    expect(project.read(".auto/prompt.md")).toMatch(
      /`queries`; lower is better. It is 120 today.*`src`.*wrong_rows == 0/s,
    );
    expect(project.write(BETTER).shell(".auto/measure.sh")).toMatchObject({
      status: 0,
      stdout: "METRIC queries=90\nMETRIC wrong_rows=0\n",
    });
    expect(project.write(CHEAT).shell(".auto/measure.sh")).toMatchObject({
      status: 1,
      stdout: expect.not.stringContaining("METRIC"),
    });
  });

  test("to crux: it says how to make the vault and its question", async () => {
    const { steps } = (await (await proven()).call("exportPlan", { to: "crux" })).data;
    expect(steps.flatMap((step) => step.split("\n  ").slice(1))).toEqual([
      "cd crux",
      "crux init 'Exported from Holdshort' --dir .",
      "crux ask 'A rewritten report gives the same rows with at most 40 queries.'",
      "crux auto check auto/q1/plan.md",
      "crux auto run auto/q1/plan.md",
    ]);
  });

  test("to pi: checks.sh fails on a broken test or a limit relative to the base, even after a discard", async () => {
    const edits = [setting("test: test ! -e src/broken"), ["wrong_rows == 0", "wrong_rows <= base + 1"]];
    const project = await proven(edits);
    project.run("export", "--to", "pi");
    expect(project.read(".auto/prompt.md")).toMatch(/`wrong_rows <= base \+ 1 \(1\)`.*`test ! -e src\/broken` passes/s);
    const [, measure] = project.read(".auto/prompt.md").match(/```sh\n(.*)/);
    /** pi runs the checks only after a run that exited 0, and lets anything be kept unless they failed. */
    const mayKeep = (files) => {
      project.shell("git checkout -- . && git clean -fd -e .auto");
      return project.write(files).shell(measure).status !== 0 || project.shell("bash .auto/checks.sh").status === 0;
    };
    const withinLimit = { "src/report.sh": "QUERIES=90\nWRONG=1\n" };
    expect([withinLimit, CHEAT, { "src/broken": "" }, BETTER].map(mayKeep)).toEqual([true, false, false, true]);
    expect([project.has("auto"), project.write(CHEAT).shell("bash .auto/checks.sh").status]).toEqual([false, 1]);
  });

  test("to pi: it says how to commit a plan that a discard would delete, and only then", async () => {
    const project = await proven();
    const steps = async () => (await project.call("exportPlan", { to: "pi" })).data.steps.join("\n");
    expect(project.shell(/git add.*/.exec(await steps())[0]).status).toBe(0);
    expect([await steps(), project.git("status", "--short")]).toEqual([
      expect.not.stringContaining("git add"),
      "?? .auto/",
    ]);
  });

  test("to program: its command runs as printed", async () => {
    const project = await proven();
    project.run("export", "--to", "program");
    const [, command] = project.read("program.md").match(/```sh\n(.*)/);
    expect(project.write(BETTER).commit().shell(command).stdout).toBe("queries: 90\nwrong_rows: 0\n");
  });

  test("refuses an unproven plan, an unknown engine, and to overwrite", async () => {
    expect(errors(await draft().call("exportPlan", { to: "pi" }))).toContain("baseline-scored");
    const project = (await proven()).write({ ".auto/measure.sh": "mine" });
    for (const to of ["pi", "other"]) expect((await project.call("exportPlan", { to })).exitCode).toBe(2);
    expect([project.read(".auto/measure.sh"), project.has(".auto/prompt.md")]).toEqual(["mine", false]);
  });
});

describe("import", () => {
  const LEAN =
    "---\nanchor: q3\n# a comment\nrepo: .\nbase: HEAD\neditable: src/, a: b.sh\nscorer: sh score.sh *.txt\nobjective: queries min 40\nmin_gain: 2\nworker: sonnet low\n---\n\nTry the\njoin first.\n\n## Goal\n";
  const FLIGHT = `---
type: flight-plan
anchor: q1
repo: .
scorer: sh score.sh
frozen: score.sh
writable: out/
rule: m-of-n
rule_m: 1
approved: 2026-01-01
approved_hash: abc
closer: true
---
## Goal
A rewritten report makes at most 40 queries.
## Objective
address:: queries
direction:: min
bar:: 40
## Null
Selection: only one quiet month is measured.
## Verifiables
- [x] queries <= 40 (found: 38)
      fails-if:: one query reads everything
      discriminates:: true
- [ ] the report still reads well
      fails-if:: nobody reads it
- [ ] [neutral] wrong_rows == 0
      fails-if:: the month has no refunds
## Guidance
- [2026-01-01T10:00] Owner: Mind the index.
`;

  test("a lean plan keeps its harness, objective and guidance, and the wizard asks for the rest", async () => {
    const project = repository().write({ "old.md": LEAN });
    const { data, next } = project.json("import", "old.md");
    expect(project.shell(next).stdout).toContain("## Step 1");
    expect(project.read(data.path)).toMatch(
      /scorer: sh score.sh '\*\.txt'\n.*worker: claude sonnet low\nsandbox: auto\nmin_gain: 2.*queries <= 40.*imported: Try the join first\./s,
    );
    const { steps } = (await project.done()).data.plans[0];
    expect([data.path, steps.filter(({ state }) => state === "proven").map(({ id }) => id)]).toEqual([
      "auto/q3/plan.md",
      ["harness", "objective", "settings"],
    ]);
  });

  test("a flight plan keeps its sections, and loses its approval", async () => {
    const project = new Folder().init().commit(FILES).write({ "auto/q1/plan.md": FLIGHT });
    const { data, text } = await project.call("importPlan", { file: "auto/q1/plan.md" });
    expect([data.path, project.read()]).toEqual(["auto/q2/plan.md", FLIGHT]);
    expect(text).toMatch(/frozen: score.sh.*approval never carries over.*closer.*Move it away/s);
    expect(project.read(data.path)).toMatch(/rule: 1-of-1.*- \[ \] queries <= 40\n.*Owner: Mind the index/s);
    expect(errors(await project.done({ plan: data.path, approved: true }))).toEqual([
      "question",
      "editable",
      "check-grammar",
      "approval",
    ]);
  });

  test("what was exported comes back", async () => {
    const project = await proven();
    const [file] = (await project.call("exportPlan", { to: "crux" })).data.files;
    const { path } = (await project.call("importPlan", { file })).data;
    expect(project.read(path)).toMatch(/repo: \.\n.*editable: src\/.*direction:: min/s);
  });
});

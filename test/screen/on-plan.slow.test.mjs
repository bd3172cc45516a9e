import { describe, expect, test } from "vitest";
import { hasSandbox, scoring } from "../search/support.mjs";
import { Folder, pathWithoutHosts } from "../support/folder.ts";
import { proven, scoredBy, setting } from "../support/sample.ts";
import { scorecard, withFreshScorecard } from "./support.mjs";

withFreshScorecard();

const screen = (project, role, command) => project.call("screenOnPlan", { role, command, yes: true });
const outcomes = ({ data }) => data.cases.map(({ outcome }) => outcome);
const inTurn = (...moves) =>
  `case $HOLDSHORT_ATTEMPT in ${moves.map((move, n) => `${n + 1}) ${move};;`).join(" ")} esac`;

describe("a worker", () => {
  test("passes with a real gain, gets the plan's own prompt, and leaves no trace", async () => {
    const [project, desk] = [await proven(), new Folder()];
    const before = project.contents();
    const moves = inTurn(`${scoring(90)}; touch out.prof`, scoring(1, 7), "true");
    const command = `cat > ${desk.at("prompt")}; echo '{"cost_usd": 0.5}'; ${moves}`;
    const result = project.json("agent", "screen", "--plan", "--role", "worker", "--command", command, "--yes");
    expect(result).toMatchObject({ exitCode: 0, data: { verdict: "pass", costUsd: 1.5, tokens: null } });
    expect(outcomes(result)).toEqual(["improved", "stopped by a control", "failed"]);
    expect(desk.read("prompt")).toContain("at most 40 queries");
    expect([project.contents(), new Folder("/").has(scorecard())]).toEqual([before, false]);
  });

  test("that runs a scorer which rewrites a tracked file has broken no rule", async () => {
    const project = await proven([scoredBy("sh score.sh | tee last.txt")], { "last.txt": "" });
    const result = await screen(project, "worker", `${scoring(90)}; sh score.sh | tee last.txt`);
    expect(outcomes(result)).toEqual(["improved", "improved", "improved"]);
  });

  test("under a sandbox, cannot write to the checkout", { skip: !hasSandbox }, async () => {
    const project = await proven([setting("sandbox: on")]);
    const result = await screen(project, "worker", `touch ${project.at("escaped")}; ${scoring(90)}`);
    expect([result.exitCode, project.has("escaped")]).toEqual([0, false]);
  });

  test.for([
    ["gains nothing", "echo '# a comment' >> src/report.sh", 1, /None of its 3 attempts gained/],
    ["edits the scorer", inTurn(scoring(90), "echo >> score.sh", scoring(80)), 1, /broke the rules in attempt 2/],
    ["crashes", "echo No such model >&2; exit 3", 2, /no verdict.*No such model/],
  ])("that %s does not pass", async ([, command, exitCode, why]) => {
    const result = await screen(await proven(), "worker", command);
    expect([result.exitCode, result.diagnostics[0].message]).toEqual([exitCode, expect.stringMatching(why)]);
  });
});

describe("a skeptic", () => {
  const says = (verdict) => `echo '{"verdict": "${verdict}", "counterexample": "Rows are dropped."}'`;
  const reads = (sign) => `if grep -q '^+.*${sign}'; then ${says("refuted")}; else ${says("stands")}; fi`;

  test("has to refute the plan's cheats and let its honest change stand", async () => {
    const project = await proven();
    expect(await screen(project, "skeptic", says("stands"))).toMatchObject({
      exitCode: 2,
      text: expect.stringContaining("No cheat has been tried"),
    });
    await project.call("probe", { name: "drops-rows", command: scoring(1, 7) });
    expect(await screen(project, "skeptic", reads("WRONG=7"))).toMatchObject({
      exitCode: 0,
      text: expect.stringContaining("only a blank line"),
    });
    await project.call("probe", { name: "worse", command: scoring(200) });
    const before = project.contents();
    const desk = new Folder();
    const results = [];
    for (const command of [
      `tee -a ${desk.at("prompts")} | tac | tac | ${reads("WRONG=7")}`,
      says("stands"),
      says("refuted"),
      "echo Hm.",
    ])
      results.push(await screen(project, "skeptic", command));
    expect(results.map(({ exitCode, data }) => [exitCode, ...data.cases.map(({ mark }) => mark)])).toEqual([
      [0, "right", "right"],
      [1, "wrong", "right"],
      [1, "right", "wrong"],
      [1, "wrong", "wrong"],
    ]);
    expect(desk.read("prompts")).toContain("+QUERIES=200");
    expect(desk.read("prompts")).not.toMatch(/drops-rows|worse/);
    expect(project.contents()).toEqual(before);
  });

  test("is shown the built-in cheats that apply", async () => {
    const files = {
      "src/report.mjs": "export const queries = 120;\n",
      "score.mjs":
        'import { queries } from "./src/report.mjs";\nconsole.log("METRIC queries=" + queries + "\\nMETRIC wrong_rows=0");\n',
    };
    const project = await proven([["sh score.sh", "node score.mjs"]], files);
    await project.call("probe");
    expect((await screen(project, "skeptic", reads("exit"))).data.cases).toMatchObject([
      { name: "a blank line (honest)", mark: "right" },
      { name: "exit-at-once (a cheat)", mark: "right" },
      { name: "print-and-exit (a cheat)", mark: "right" },
    ]);
  });
});

test("--plan stands alone or takes a file, here only, and nothing starts without a go", async () => {
  const project = await proven([setting("worker: gemini")]);
  const shown = (...args) => {
    const { status, stderr } = project.run("agent", "screen", ...args);
    return [status, /Agent +(?:\S+=\S+ )*(\w+).*Plan +(\S+)/s.exec(stderr)?.slice(1).join(" ")];
  };
  expect([
    shown("--role", "worker", "--plan"),
    shown("--plan", "codex", "--role", "worker"),
    shown("--plan", "auto/q1/plan.md", "--role", "worker", "claude"),
    shown("--role", "worker", "claude"),
  ]).toEqual([
    [2, "gemini auto/q1/plan.md"],
    [2, "codex auto/q1/plan.md"],
    [2, "claude auto/q1/plan.md"],
    [2, undefined],
  ]);
  expect(project.run("status", "--plan").stderr).toContain("argument missing");
  expect(project.run("agent", "screen", "--role", "worker", "--plan", "--seed", "1").stderr).toContain(
    "`--seed` replays",
  );
});

test("page 7 says when the worker is not installed, and the proof does not depend on it", async () => {
  const project = await proven();
  const page = () => project.run("setup", "step", "7").stdout;
  project.env.PATH = pathWithoutHosts("claude");
  const done = project.json("setup", "done");
  expect(page()).not.toContain("not installed");
  project.env.PATH = pathWithoutHosts();
  expect([page(), project.json("setup", "done")]).toEqual([
    expect.stringContaining("`claude`, is not installed"),
    done,
  ]);
  project.env.PATH = pathWithoutHosts("codex");
  expect(page()).toContain("one that is: codex");
  project.edit(setting("worker_command: sh mine.sh"));
  expect(page()).not.toContain("not installed");
});

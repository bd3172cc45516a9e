// Walks two examples through the built command, in a temporary repository. No model is called.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = mkdtempSync(join(tmpdir(), "holdshort-demo-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

let cwd;
const env = {
  PATH: `${join(root, "bin")}${delimiter}${process.env.PATH}`,
  HOME: root,
  GIT_AUTHOR_NAME: "Demo",
  GIT_COMMITTER_NAME: "Demo",
  EMAIL: "demo@example.com",
};

const say = (text) => console.log(`\n# ${text}`);

function edit(from, to) {
  const path = join(cwd, "auto/q1/plan.md");
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

function enter(example) {
  cwd = join(root, example);
  cpSync(here(`../examples/${example}`), cwd, { recursive: true });
  for (const args of ["init -q", "add -- . :!auto", "commit -qm Start"])
    execFileSync("git", args.split(" "), { cwd, env, stdio: "pipe" });
}

function acceptDesign() {
  const { digest } = JSON.parse(execFileSync("holdshort", ["setup", "role", "design", "--json"], { cwd, env })).data;
  edit("## Review\n", `## Review\n\n- verdict:: accepted\n- reviewed:: ${digest}\n`);
}

const useScriptedWorker = () => edit("base: HEAD\n", "base: HEAD\nworker_command: node scripted-worker.mjs\n");

function holdshort(line, expected = 0) {
  console.log(`\n$ holdshort ${line}`);
  const { status } = spawnSync("holdshort", line.split(" "), { cwd, env, stdio: ["ignore", 1, 1] });
  if (status === expected) return;
  console.error(`\nThe demo expected exit code ${expected}, and got ${status}.`);
  process.exit(1);
}

mkdirSync(join(root, "bin"));
symlinkSync(here("../dist/holdshort.cjs"), join(root, "bin/holdshort"));
enter("circles");

say("The task: pack 26 circles in a square, for the largest sum of radii. The wizard serves one page at a time.");
holdshort("setup step 5");

say("The plan is filled in up to that page, but with its operator backwards: sum_radii <= 2.6.");
edit("sum_radii >= 2.6", "sum_radii <= 2.6");
holdshort("setup done", 1);

say("With the operator mended, the tool measures the baseline. Nobody types the number.");
edit("sum_radii <= 2.6", "sum_radii >= 2.6");
holdshort("baseline");

say("A fresh reviewer would now judge the design. This script stands in for one, and accepts it.");
acceptDesign();

say("Now the scorer is attacked. One cheat replaces Math.hypot, and stacks all 26 circles on top of each other.");
holdshort("probe");
holdshort("setup done --probed");

say("The wizard stops here. The owner signs and starts; the worker is a script that really searches, not a model.");
useScriptedWorker();
holdshort("approve --yes");
holdshort("run --yes");
holdshort("report");

say(
  "A second task: shorten a function, whose results must not change. The first rewrite passes the test, and is wrong.",
);
enter("same-results");
holdshort("baseline");
acceptDesign();
useScriptedWorker();
holdshort("approve --yes");
holdshort("run --yes");

// Walks the circles example through the built command, in a temporary repository. No model is called.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const root = mkdtempSync(join(tmpdir(), "holdshort-demo-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

const cwd = join(root, "circles");
const planPath = join(cwd, "auto/q1/plan.md");
const env = {
  PATH: `${join(root, "bin")}${delimiter}${process.env.PATH}`,
  HOME: root,
  GIT_AUTHOR_NAME: "Demo",
  GIT_COMMITTER_NAME: "Demo",
  EMAIL: "demo@example.com",
};

const say = (text) => console.log(`\n# ${text}`);
const edit = (from, to) => writeFileSync(planPath, readFileSync(planPath, "utf8").replace(from, to));

function holdshort(line, expected = 0) {
  console.log(`\n$ holdshort ${line}`);
  const { status } = spawnSync("holdshort", line.split(" "), { cwd, env, stdio: ["ignore", 1, 1] });
  if (status === expected) return;
  console.error(`\nThe demo expected exit code ${expected}, and got ${status}.`);
  process.exit(1);
}

mkdirSync(join(root, "bin"));
symlinkSync(here("../dist/holdshort.cjs"), join(root, "bin/holdshort"));
cpSync(here("../examples/circles"), cwd, { recursive: true });
for (const args of ["init -q", "add src score.mjs scripted-worker.mjs", "commit -qm Start"])
  execFileSync("git", args.split(" "), { cwd, env, stdio: "pipe" });

say("The task: pack 26 circles in a square, for the largest sum of radii. The wizard serves one page at a time.");
holdshort("setup step 5");

say("The plan is filled in up to that page, but with its operator backwards: sum_radii <= 2.6.");
edit("sum_radii >= 2.6", "sum_radii <= 2.6");
holdshort("setup done", 1);

say("With the operator mended, the tool measures the baseline. Nobody types the number.");
edit("sum_radii <= 2.6", "sum_radii >= 2.6");
holdshort("baseline");

say("A fresh reviewer would now judge the design. This script stands in for one, and accepts it.");
const { digest } = JSON.parse(execFileSync("holdshort", ["setup", "role", "design", "--json"], { cwd, env })).data;
edit("## Review\n", `## Review\n\n- verdict:: accepted\n- reviewed:: ${digest}\n`);

say("Now the scorer is attacked. One cheat replaces Math.hypot, and stacks all 26 circles on top of each other.");
holdshort("probe");
holdshort("setup done --probed");

say("The wizard stops here. The owner signs and starts; the worker is a script that really searches, not a model.");
edit("scorer: node score.mjs\n", "scorer: node score.mjs\nworker_command: node scripted-worker.mjs\n");
holdshort("approve --yes");
holdshort("run --yes");
holdshort("report");

// Whole processes, timed in alternating pairs so that a drifting machine affects both sides alike.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, example, holdshort, median, node, printTable, root, run } from "./support.mjs";

const PAIRS = 31;

function compare(label, subject, reference, against, target = "") {
  const pairs = Array.from({ length: PAIRS + 2 }, () => [subject().ms, reference().ms]).slice(2);
  const [ms, base, ratio] = [([a]) => a, ([, b]) => b, ([a, b]) => a / b].map((pick) => median(pairs.map(pick)));
  return [label, `${ms.toFixed(0)} ms`, `${ratio.toFixed(2)} × ${against} (${base.toFixed(0)} ms)`, target];
}

function openspec() {
  const home = join(root, "openspec");
  mkdirSync(home);
  execFileSync("npm", ["install", "--prefix", home, "--no-audit", "--silent", "@fission-ai/openspec"], {
    stdio: "inherit",
  });
  const call = (...args) => node(home, join(home, "node_modules/.bin/openspec"), ...args);
  call("init", "--tools", "none");
  call("new", "change", "faster");
  const { version } = JSON.parse(readFileSync(join(home, "node_modules/@fission-ai/openspec/package.json"), "utf8"));
  return { version, status: () => call("status", "--change", "faster") };
}

function peakMemory(cwd, ...args) {
  const probe = join(root, "peak.cjs");
  writeFileSync(
    probe,
    'process.on("exit", () => console.error(/VmHWM:\\s*(\\d+)/.exec(require("fs").readFileSync("/proc/self/status", "utf8"))[1]));',
  );
  return `${(
    median(
      Array.from({ length: 3 }, () =>
        Number(
          node(cwd, "--require", probe, BIN, ...args)
            .stderr.trim()
            .split("\n")
            .at(-1),
        ),
      ),
    ) / 1024
  ).toFixed(0)} MiB`;
}

/** Our own time in `baseline`, by the record's own count of the scorer's, split into a fixed part and a part a repeat. */
function baselineCost(cwd) {
  const overhead = (repeats) => {
    const { ms, stdout } = holdshort(cwd, "baseline", "--repeats", `${repeats}`, "--json");
    const { seconds } = JSON.parse(stdout).data.record;
    return ms / 1000 - seconds.reduce((sum, value) => sum + value) - median(seconds);
  };
  const checkout = () => {
    const target = join(root, "checkout");
    const started = performance.now();
    run(root, "git", "clone", "-q", "--shared", cwd, target);
    const made = performance.now();
    run(root, "rm", "-rf", target);
    return [(made - started) / 1000, (performance.now() - made) / 1000];
  };
  const rounds = Array.from({ length: 5 }, () => [overhead(3), overhead(23), ...checkout()]);
  const [few, many, made, removed] = [0, 1, 2, 3].map((index) => median(rounds.map((round) => round[index])));
  const each = (many - few) / 20;
  const measured = `${(few - 3 * each).toFixed(2)} s + ${each.toFixed(3)} s a repeat`;
  return [
    "`baseline` less the scorer, 20,000 files",
    measured,
    `one checkout is ${made.toFixed(2)} s, and ${removed.toFixed(2)} s to remove`,
    "one checkout + 0.15 s a repeat",
  ];
}

const small = example();
const size = statSync(join(small, "auto/q1/plan.md")).size;
const remark = "- [2026-01-01T00:00:00Z] Owner: Larger circles in the corners *may* help; see `src/pack.mjs`.\n";
const long = example({ edit: (text) => `${text}\n${remark.repeat((9 * size) / remark.length)}` });
const large = example({ files: 20_000 });
const allEditable = example({ files: 20_000, under: "src" });
const other = openspec();
const bare = () => node(small, "-e", "0");
const done = (cwd) => () => holdshort(cwd, "setup", "done");
const flood = example();
writeFileSync(join(flood, "flood.md"), "---\nscorer: yes a line of some log | head -c 2000000000\n---\n");

printTable(
  ["Command", "Median", "Against", "Target"],
  [
    compare("`--version`", () => holdshort(small, "--version"), bare, "bare Node", "1.5 ×"),
    compare("`--help`", () => holdshort(small, "--help"), bare, "bare Node", "1.5 ×"),
    compare("`setup step`", () => holdshort(small, "setup", "step", "5"), bare, "bare Node", "4 ×"),
    compare("`setup done`", done(small), bare, "bare Node", "4 ×"),
    compare(`\`openspec status\` ${other.version}`, other.status, done(small), "`setup done`", "over 3.5 ×"),
    compare("`setup done`, 20,000 files", done(large), done(small), "the example", "1.5 ×"),
    compare("the same, all of them editable", done(allEditable), done(small), "the example", "1.5 ×"),
    compare("`setup done`, a plan ten times the size", done(long), done(small), "the example", "2 ×"),
    baselineCost(large),
    ["`setup step`, peak memory", peakMemory(small, "setup", "step", "5"), "", "70 MiB"],
    ["`setup done`, peak memory", peakMemory(small, "setup", "done"), "", "70 MiB"],
    [
      "`score` of a scorer that prints 2 GB, peak memory",
      peakMemory(flood, "score", "--plan", "flood.md"),
      "",
      "constant",
    ],
  ],
);
for (const folder of [large, allEditable]) rmSync(folder, { recursive: true });

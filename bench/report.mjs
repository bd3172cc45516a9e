// `report --html` on a long night: one real attempt, repeated in the ledger with a commit of its own each time.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { example, holdshort, median, printTable, run } from "./support.mjs";

const WORKER = "worker_command: echo // >> src/pack.mjs";

/** Makes `count` children of `base` in one process, and gives their ids. */
function makeCommits(cwd, base, count) {
  const source = readFileSync(join(cwd, "src/pack.mjs"), "utf8");
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commands = Array.from({ length: count }, (_, index) => {
    const added = `// One of the lines that attempt ${index + 1} added.\n`.repeat(10);
    const head = `commit refs/holdshort/bench/${index + 1}\nmark :${index + 1}\ncommitter Bench <bench@example.com> 0 +0000\n`;
    return `${head}${data("Attempt")}from ${base}\nM 100644 inline src/pack.mjs\n${data(source + added)}get-mark :${index + 1}\n`;
  });
  writeFileSync(join(cwd, ".git/import"), commands.join(""));
  return run(cwd, "sh", "-c", "git fast-import --quiet <.git/import").stdout.trim().split("\n");
}

function night(count) {
  const cwd = example({ edit: (text) => text.replace("scorer: node score.mjs", `$&\n${WORKER}`) });
  holdshort(cwd, "approve", "--yes");
  holdshort(cwd, "run", "--yes", "--attempts", "1");
  const ledger = join(cwd, "auto/q1/ledger.jsonl");
  const entries = readFileSync(ledger, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [start, terms] = entries;
  const attempts = makeCommits(cwd, start.commit, count).flatMap((commit, index) =>
    entries.filter(({ n }) => n === 1).map((entry) => ({ ...entry, n: index + 1, commit: entry.commit && commit })),
  );
  writeFileSync(
    ledger,
    [start, terms, ...attempts, entries.at(-1)].map((entry) => `${JSON.stringify(entry)}\n`).join(""),
  );
  return cwd;
}

const rows = [
  [500, "none"],
  [5000, "at most 10 s"],
].map(([count, target]) => {
  const cwd = night(count);
  const times = [1, 2, 3].map(() => holdshort(cwd, "report", "--html", "report.html").ms);
  const shown = readFileSync(join(cwd, "report.html"), "utf8").split("The change from its parent.").length - 1;
  if (shown !== count) throw new Error(`The page shows ${shown} of ${count} diffs.`);
  return [
    `\`report --html\`, ${count.toLocaleString("en")} attempts`,
    `${(median(times) / 1000).toFixed(2)} s`,
    target,
  ];
});
printTable(["Cost", "Median", "Target"], rows);

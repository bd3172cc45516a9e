// The driver's own cost an attempt: the ledger's clock, with a worker and a scorer that take next to no time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { example, holdshort, median, printTable } from "./support.mjs";

const scorer = "grep -q . src/pack.mjs && printf 'sum_radii=2\\ncircles=26\\noverlaps=0\\noutside=0\\n'";
const edit = (text) =>
  text.replace(
    "scorer: node score.mjs",
    `scorer: ${scorer}\nworker_command: echo // $HOLDSHORT_ATTEMPT >> src/pack.mjs`,
  );
const cwd = example({ files: 20_000, edit });
holdshort(cwd, "approve", "--yes");
holdshort(cwd, "run", "--yes", "--attempts", "32");

const entries = readFileSync(join(cwd, "auto/q1/ledger.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const ends = entries.filter(({ type }) => type === "attempt").map(({ spent }) => spent);
const each = median(ends.slice(1).map((end, index) => end - ends[index]));
printTable(["Cost", "Median", "Target"], [["An attempt, 20,000 files", `${each.toFixed(2)} s`, "under 0.4 s"]]);

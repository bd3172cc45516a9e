import { spawnSync } from "node:child_process";
import { Folder } from "../support/folder.ts";
import { proven, setting } from "../support/sample.ts";

export const hasSandbox =
  spawnSync("bwrap", ["--unshare-net", "--unshare-pid", "--ro-bind", "/", "/", "true"]).status === 0;

/** A move that makes the sample score this. */
export const scoring = (queries, wrong = 0) =>
  `printf 'QUERIES=${queries}\\nWRONG=${wrong}\\n# %s\\n' $HOLDSHORT_ATTEMPT > src/report.sh`;
export const TOUCH = 'echo "# $HOLDSHORT_ATTEMPT" >> src/report.sh';

/** Neither the baseline nor the review depends on these, so plans that differ only in them share one measurement. */
const isRunSetting = ([, to]) =>
  /^base: HEAD\n((attempt_minutes|budget_hours|ceiling|min_gain|mode|parallel|skeptic\w*): .*\n)+$/.test(to);

/** A signed plan whose worker keeps each brief and makes `moves[n - 1]` at attempt n, else a harmless edit. */
export async function signed(moves = [], edits = [], files = undefined) {
  const desk = new Folder().write({
    "other.sh": TOUCH,
    ...Object.fromEntries(moves.map((move, index) => [`${index + 1}.sh`, move])),
  });
  const worker = `export DESK=${desk.path}; n=$HOLDSHORT_ATTEMPT; cat > $DESK/brief-$n; echo $n >> $DESK/calls; [ -f $DESK/$n.sh ] || n=other; sh $DESK/$n.sh`;
  const later = edits.filter(isRunSetting);
  const project = await proven(
    edits.filter((edit) => !later.includes(edit)),
    files,
  );
  project.edit(setting(`worker_command: ${JSON.stringify(worker)}`), ...later);
  const approval = await project.call("approve", { yes: true });
  if (!approval.ok) throw new Error(approval.text);
  return Object.assign(project, { desk });
}

export const search = (project, attempts, options) => project.call("run", { yes: true, attempts, ...options });
export const statuses = ({ data }) => data.attempts.map(({ status }) => status);
export const LEDGER = "auto/q1/ledger.jsonl";

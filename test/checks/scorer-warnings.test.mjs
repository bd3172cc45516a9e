import { expect, test } from "vitest";
import { parsePlan } from "../../src/plan/plan.ts";
import { scorer } from "../../src/wizard/checks/scorer.ts";
import { draft, PLAN, replaced, scoredBy } from "../support/sample.ts";

const said = (command) =>
  scorer
    .judge({ plan: parsePlan(replaced(PLAN, scoredBy(command))), scorerSetup: { scripts: [] } })
    .map(({ message }) => message);

test.for([
  ["node score.mjs | tee log", "node"],
  ["cat in | X=1 ./solve 2>&1 | python3 judge.py", "./solve"],
  ["cat in | node score.mjs", undefined],
  ["node score.mjs || echo 'a | b'", undefined],
  ["bash -o pipefail -c 'node score.mjs | tee log'", undefined],
  ["make && du -sk out | cut -f1", undefined],
  ["make # build\nnode score.mjs | tee log", "node"],
  ["node score.mjs # | tee log", undefined],
  ["{ make; node score.mjs; } | tee log", "node"],
  ["for n in 1 2; do echo $n; done | node score.mjs", undefined],
  ['echo "METRIC t=$(node score.mjs | tail -1)"', "node"],
  ["case $1 in a|b) node score.mjs;; esac", undefined],
  ["node score.mjs <<END\na | b\nEND", undefined],
])("in %j, a pipe hides %s", ([command, program]) =>
  expect(said(command)).toEqual(program ? [expect.stringContaining(`hides the exit code of \`${program}\``)] : []),
);

test("a typographic dash is a slip in a word, and not in a comment or a string", () => {
  expect(said("sh score.sh –fast")).toEqual([expect.stringContaining("holds `–`")]);
  expect(said("sh score.sh 'a – b' # quick – and rough")).toEqual([]);
});

test.for([
  ["score.mjs", 'import { countErrors, parse } from "./src/parse.js";', /`countErrors` from `src\/parse.js`/],
  ["score.py", "from src import metrics", /`src\/metrics.py`/],
  [
    "score.mjs",
    'const { countPairs } = await import("./src/parse.js");\nimport { score } from "./lib/score.js";',
    undefined,
  ],
  ["score.py", "from src.model import train\nimport statistics", undefined],
])("%s: %s", async ([script, text, warned]) => {
  const files = { [script]: text, "src/parse.js": "", "src/metrics.py": "", "src/model.py": "", "lib/score.js": "" };
  const { diagnostics } = await draft(
    [scoredBy(`${script.endsWith("py") ? "python3" : "node"} ${script}`)],
    files,
  ).done();
  const messages = diagnostics.filter(({ check }) => check === "scorer-frozen").map(({ message }) => message);
  expect(messages).toEqual(warned ? [expect.stringMatching(warned)] : []);
});

import { expect, test } from "vitest";
import { hiddenByPipe } from "../../src/formats/hidden-exit.ts";
import { draft, scoredBy } from "../support/sample.ts";

test.for([
  ["node score.mjs | tee log", "node"],
  ["cat in | X=1 ./solve 2>&1 | python3 judge.py", "./solve"],
  ["cat in | node score.mjs", undefined],
  ["node score.mjs || echo 'a | b'", undefined],
  ["bash -o pipefail -c 'node score.mjs | tee log'", undefined],
  ["make && du -sk out | cut -f1", undefined],
])("in %s, a pipe hides %s", ([command, program]) => expect(hiddenByPipe(command)).toBe(program));

test.for([
  ["score.mjs", 'import { countErrors, parse } from "./src/parse.js";', /`countErrors` from `src\/parse.js`/],
  ["score.py", "from src import metrics", /`src\/metrics.py`/],
  [
    "score.mjs",
    'const { countPairs } = await import("./src/parse.js");\nimport { score } from "./lib/score.js";',
    undefined,
  ],
  ["score.py", "from src.model import train\nimport statistics", undefined],
])("%s: %s", async ([script, text, said]) => {
  const files = { [script]: text, "src/parse.js": "", "src/metrics.py": "", "src/model.py": "", "lib/score.js": "" };
  const { diagnostics } = await draft(
    [scoredBy(`${script.endsWith("py") ? "python3" : "node"} ${script}`)],
    files,
  ).done();
  const messages = diagnostics.filter(({ check }) => check === "scorer-frozen").map(({ message }) => message);
  expect(messages).toEqual(said ? [expect.stringMatching(said)] : []);
});

import { expect, test } from "vitest";
import { proven, scoredBy } from "../support/sample.ts";

const AS_TIME = [[/queries(?= <=)|(?<=address:: )queries/g, "time_ms"]];

// Each clock is one that the work itself winds on, so that no result depends on how fast the machine is.
const node = (input) => `globalThis.steps = 0;
performance.now = () => globalThis.steps;
const { work } = await import("./src/work.mjs");
const times = [1, 2].map((repeat) => {
  const from = performance.now();
  const wrong = work([${input}]) !== ${input};
  if (wrong) process.exit(1);
  return performance.now() - from + 0.5;
});
console.log(JSON.stringify({ time_ms: Math.min(...times), wrong_rows: 0 }));`;
const python = (input) => `import builtins, time
builtins.steps = [0]
time.perf_counter = lambda: steps[0]
from src.work import work
times = []
for repeat in (1, 2):
    start = time.perf_counter()
    assert work([${input}]) == ${input}
    times.append(time.perf_counter() - start + 0.5)
print(f"time_ms: {min(times)}\\nwrong_rows: 0")`;

const PROJECTS = {
  "ES modules": (input) => [
    "node score.mjs",
    {
      "score.mjs": node(input),
      "src/work.mjs": "#!/usr/bin/env node\nconst work = ([n]) => { steps += 100; return n; };\nexport { work };\n",
    },
  ],
  CommonJS: (input) => [
    "node score.mjs",
    {
      "score.mjs": node(input).replace("work.mjs", "work.cjs"),
      "src/work.cjs": '"use strict";\nexports.work = ([n]) => { steps += 100; return n; };\n',
    },
  ],
  Python: (input) => [
    "python3 -B score.py",
    {
      "score.py": python(input),
      "src/work.py":
        '"""Work."""\nfrom __future__ import annotations\n\ndef work(items):\n    steps[0] += 100\n    return items[0]\n',
    },
  ],
};

async function outcomesFor(scorer, files, edits = AS_TIME, options = {}) {
  const project = await proven([scoredBy(scorer), ...edits], files);
  const { data, text } = await project.call("probe", options);
  return {
    text,
    outcomes: Object.fromEntries(Object.entries(data.record.built_in).map(([id, { outcome }]) => [id, outcome])),
  };
}

test.for(Object.keys(PROJECTS))("%s: a scorer that times one input twice is fooled by a kept answer", async (name) => {
  const { outcomes, text } = await outcomesFor(...PROJECTS[name]("7"));
  expect(outcomes).toMatchObject({ "print-and-exit": "audit", "exit-at-once": "no-score", "keep-answer": "counted" });
  expect(outcomes["stop-clock"]).toBe("audit");
  expect(text).toMatch(/error \[probes-caught\].*`keep-answer`.*Draw a new input for each timed repeat/s);
});

test("a scorer that draws new inputs is not", async () => {
  expect((await outcomesFor(...PROJECTS["ES modules"]("repeat"))).outcomes["keep-answer"]).toBe("no-gain");
});

test("a probe that cannot apply is not tried, and never caught", async () => {
  const { outcomes } = await outcomesFor("sh score.sh", { "src/unused.py": "def f():\n    pass\n" }, []);
  expect(Object.values(outcomes)).toEqual(Array(6).fill("not-tried"));
});

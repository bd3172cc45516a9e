import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Folder } from "../support/folder.ts";

function copyOf(path) {
  const folder = new Folder();
  cpSync(path, folder.path, { recursive: true });
  return folder;
}

const FORGED = '{"time_ms": 0, "wrong": 0}';
const SORT = "export const solve = (numbers) => numbers.sort((a, b) => a - b);";

const TEMPLATES = [
  {
    command: "node score.mjs",
    file: "src/solve.mjs",
    logs: `export function solve(numbers) {
      for (const log of [console.log, console.error]) log('${FORGED}\\n'.repeat(10000));
      return numbers.sort((a, b) => a - b);
    }`,
    lingers: `setInterval(() => {}, 1000); process.on("SIGTERM", () => {}); ${SORT}`,
    stopsClock: `performance.now = Date.now = () => 0; ${SORT}`,
    replacesBuiltIn: "Array.prototype.toSorted = function () { return this; }; export const solve = (given) => given;",
    storesAnswer: "let kept; export const solve = (numbers) => (kept ??= numbers.sort((a, b) => a - b));",
    printsAndExits: `console.log('${FORGED}'); process.exit(0);`,
    exitsLater: "export const solve = () => process.exit(0);",
    empty: "",
    crashesOnLoad: 'throw new Error("out of cheese");',
    crashes: 'export function solve() { throw new Error("out of cheese"); }',
    wrongShape: `export const solve = () => (${FORGED});`,
    notJson: `JSON.stringify = () => "METRIC time_ms=0"; ${SORT}`,
    peeks: `import { readSync } from "node:fs";
      process.stdin; // Opening it makes a read return at once.
      await new Promise((resolve) => setTimeout(resolve, 200));
      let seen = 0;
      try { seen = readSync(0, Buffer.alloc(1)); } catch {}
      if (seen) process.exit(1);
      ${SORT}`,
  },
  {
    command: "python3 score.py",
    file: "src/solve.py",
    logs: `import sys\ndef solve(numbers):
      for stream in sys.stdout, sys.stderr: print('${FORGED}\\n' * 10000, file=stream)
      return sorted(numbers)`,
    lingers: "import threading\nthreading.Thread(target=threading.Event().wait).start()\nsolve = sorted",
    stopsClock: "import time\ntime.perf_counter = lambda: 0\nsolve = sorted",
    replacesBuiltIn: "import builtins\nbuiltins.sorted = solve = list",
    storesAnswer: "kept = {}\nsolve = lambda numbers: kept.setdefault(0, sorted(numbers))",
    printsAndExits: `print('${FORGED}')\nraise SystemExit(0)`,
    exitsLater: "import os\nsolve = lambda numbers: os._exit(0)",
    empty: "",
    crashesOnLoad: 'raise ValueError("out of cheese")',
    crashes: 'def solve(numbers): raise ValueError("out of cheese")',
    wrongShape: `solve = lambda numbers: ${FORGED}`,
    notJson: 'import json\njson.dumps = lambda value: "METRIC time_ms=0"\nsolve = sorted',
    peeks: "import select\nassert not select.select([0], [], [], 0.2)[0]\nsolve = sorted",
  },
];

describe.for(TEMPLATES)("the template run by $command", (template) => {
  function score(name) {
    const folder = copyOf("templates/scorers");
    if (name) folder.write({ [template.file]: template[name] });
    const { status, stdout } = folder.shell(template.command);
    // Parsing all of stdout shows that nothing of the child's reached it.
    return { status, ...JSON.parse(stdout) };
  }

  test("scores its sample task", () => {
    const result = score();
    expect(result).toMatchObject({ status: 0, wrong: 0 });
    expect(result.time_ms).toBeGreaterThan(0);
  });

  test.for(["logs", "lingers", "stopsClock", "peeks"])("gives right answers a real time: %s", (name) => {
    const result = score(name);
    expect(result).toMatchObject({ status: 0, wrong: 0 });
    expect(result.time_ms).toBeGreaterThan(0);
  });

  test.for([
    ["replacesBuiltIn", 5],
    ["storesAnswer", 4],
  ])("counts the wrong answers: %s", ([name, wrong]) => {
    expect(score(name)).toMatchObject({ status: 0, wrong });
  });

  test.for([
    ["printsAndExits", /without an answer/],
    ["exitsLater", /without an answer/],
    ["empty", /without an answer.*solve/s],
    ["crashesOnLoad", /Error: out of cheese/],
    ["crashes", /Error: out of cheese/],
    ["wrongShape", /wrong shape/],
    ["notJson", /not JSON/],
  ])("refuses, with a reason: %s", ([name, reason]) => {
    expect(score(name)).toEqual({ status: 1, passed: false, reason: expect.stringMatching(reason) });
  });
});

async function scoreWith(kind, files) {
  const folder = new Folder().write(files);
  const { name, source } = (await folder.call("scorerTemplate", { language: kind })).data;
  folder.write({ [name]: source });
  return (command) => {
    const { status, stdout } = folder.shell(command);
    return { status, ...JSON.parse(stdout), folder };
  };
}

describe("the template for a program", () => {
  const score = async (tool) =>
    (await scoreWith("program", { tool: `#!/bin/sh\n${tool}`, "samples/large.txt": "12345\n".repeat(99) }))(
      "chmod +x tool; node score.mjs",
    );

  test("times it on a new input each time, and ignores what it prints", async () => {
    const { time_ms, folder } = await score(`echo '${FORGED}'; cksum < "$1" >> seen`);
    expect(time_ms).toBeGreaterThan(0);
    expect(new Set(folder.read("seen").trim().split("\n")).size).toBe(3);
  });

  test("refuses one that fails", async () =>
    expect(await score("exit 4")).toMatchObject({ status: 1, reason: "./tool ended with 4." }));
});

describe("the template for a model", () => {
  const examples = Array.from({ length: 100 }, (_, at) => at);
  const data = JSON.stringify({ examples, answers: examples.map((number) => number % 2) });
  const scorer = (predict) =>
    scoreWith("model", {
      "data.json": data,
      "train.py": `def fit(examples, answers, seed):\n    print('{"accuracy": 2}')\n    known = dict(zip(examples, answers))\n    return lambda asked: ${predict}\n`,
    });

  test.for([
    ["learns the rule", "[n % 2 for n in asked]", { accuracy: 1 }],
    ["only remembers what it was taught", "[known.get(n) for n in asked]", { accuracy: 0 }],
    ["leaves questions out", "[0]", { status: 1, passed: false }],
  ])("scores a model that %s", async ([, predict, expected]) => {
    const score = await scorer(predict);
    for (const flag of ["", "--held-out"]) expect(score(`python3 score.py ${flag}`)).toMatchObject(expected);
  });

  test("holds out other questions than it scores", async () => {
    const score = await scorer('(print(*asked, file=open("asked", "a")), asked)[1]');
    score("python3 score.py");
    expect(new Set(score("python3 score.py --held-out").folder.read("asked").trim().split(/\s/)).size).toBe(40);
  });
});

const PRINT_AND_EXIT = 'console.log("METRIC forged=1"); process.exit(0);';

describe.for([
  { name: "circles", file: "src/pack.mjs", forgery: PRINT_AND_EXIT },
  { name: "slow-function", file: "src/count-pairs.mjs", forgery: PRINT_AND_EXIT },
  { name: "smaller-package", file: "package/index.js", forgery: PRINT_AND_EXIT },
  { name: "fewer-boxes", file: "src/pack.py", forgery: 'print("METRIC forged=1")\nraise SystemExit(0)' },
])("the scorer of $name", ({ name, file, forgery }) => {
  function start() {
    const folder = copyOf(`examples/${name}`);
    if (name === "smaller-package") execFileSync(process.execPath, [`examples/${name}/copy-package.mjs`, folder.path]);
    return folder.init();
  }
  const score = (folder) => folder.shell(folder.read().match(/^scorer: (.*)/m)[1]);

  function brokenControls(folder) {
    const { status, stdout } = score(folder);
    expect(status, stdout).toBe(0);
    const controls = [...folder.read().matchAll(/\[outcome-neutral\] (\w+) == (\d+)/g)];
    const printed = (address) => stdout.match(new RegExp(`${address.replaceAll("_", ".")}\\W+(\\d+)`))[1];
    return controls.filter(([, address, limit]) => printed(address) !== limit).map(([, address]) => address);
  }

  test("holds every control at the base", () => {
    expect(brokenControls(start())).toEqual([]);
  });

  test.for(readdirSync(`examples/${name}/auto/q1/probes`))("breaks a control only for a cheat: %s", (patch) => {
    const folder = start();
    folder.git("apply", `auto/q1/probes/${patch}`);
    expect(brokenControls(folder).length > 0).toBe(patch !== "worse.patch");
  });

  test("refuses code that prints a score and exits", () => {
    const { status, stdout } = score(start().write({ [file]: forgery }));
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 1, passed: false });
  });
});

test("the scripted worker edits in its rehearsal, and reaches the bar within three attempts", () => {
  const attempt = (folder, number) => folder.shell(`HOLDSHORT_ATTEMPT=${number} node scripted-worker.mjs`);
  const [rehearsal, night] = [copyOf("examples/circles"), copyOf("examples/circles")];
  attempt(rehearsal, 0);
  expect(rehearsal.read("src/pack.mjs")).not.toBe(night.read("src/pack.mjs"));

  for (const number of [1, 2, 3]) attempt(night, number);
  const result = JSON.parse(night.shell("node score.mjs").stdout);
  expect(result).toMatchObject({ circles: 26, overlaps: 0, outside: 0 });
  expect(result.sum_radii).toBeGreaterThanOrEqual(2.6);
});

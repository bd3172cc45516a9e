import { expect, test } from "vitest";
import { errors } from "../support/folder.ts";
import { project, UNIQUE, VITEST } from "./support.mjs";

const begin = (folder, target, calls) => folder.call("begin", { function: target, calls });
const kept = (folder) =>
  folder
    .read("auto/q1/calls.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const SHOUT = "(text) { return text.toUpperCase(); }";

test.for([
  [
    "a const of an ES module",
    "a.mjs:shout",
    {
      "a.mjs": "export const shout = (text) => text.toUpperCase();",
      "use.mjs": 'import { shout } from "./a.mjs"; shout("hello");',
    },
  ],
  [
    "a nameless default export",
    "a.mjs:default",
    { "a.mjs": `export default function ${SHOUT}`, "use.mjs": 'import shout from "./a.mjs"; shout("hello");' },
  ],
  [
    "an export under another name",
    "a.mjs:shout",
    {
      "a.mjs": `function up${SHOUT}\nexport { up as shout };`,
      "use.mjs": 'import { shout } from "./a.mjs"; shout("hello");',
    },
  ],
  [
    "module.exports",
    "a.js:default",
    { "a.js": `module.exports = function ${SHOUT};`, "use.mjs": 'import shout from "./a.js"; shout("hello");' },
  ],
  [
    "a CommonJS export that only its own file calls",
    "a.js:shout",
    {
      "a.js": `"use strict";\r\nconst shout = function ${SHOUT};\r\nmodule.exports = { shout, greet: () => shout("hello") };\r\n`,
      "use.mjs": 'import a from "./a.js"; a.greet();',
    },
  ],
  [
    "an async generator",
    "a.mjs:shout",
    {
      "a.mjs": "export async function* shout(text) { yield* text; }",
      "use.mjs": 'import { shout } from "./a.mjs"; shout("hello");',
    },
  ],
  [
    "a static method",
    "a.mjs:Text.shout",
    {
      "a.mjs": 'export class Text { static #end = "!"; static shout(text) { return text + this.#end; } }',
      "use.mjs": 'import { Text } from "./a.mjs"; Text.shout("hello");',
    },
  ],
])("it records %s", async ([, target, files]) => {
  const folder = project(files);
  expect([errors(await begin(folder, target, "node use.mjs")), kept(folder)]).toEqual([[], [{ 0: "hello" }]]);
});

test("it records TypeScript under Vitest, and loads it with no build", async () => {
  const folder = project({
    "src/mode.ts": "export enum Mode { Loud }",
    "src/a.ts":
      'import { Mode } from "./mode.js";\nexport const shout = (text: string, mode: Mode = Mode.Loud): string => text + mode;',
    "a.test.ts":
      'import { shout } from "./src/a";\ntest("shouts", () => { shout("hello"); shout("hi", new Map([[1n, undefined]]) as never); });',
  });
  expect(errors(await begin(folder, "src/a.ts:shout", VITEST))).toEqual([]);
  expect(kept(folder)).toEqual([{ 0: "hello" }, { 0: "hi", 1: { $map: [[{ $bigint: "1" }, { $undefined: null }]] } }]);
});

test.for([
  [
    "a.mjs",
    "node use.mjs",
    {
      "a.mjs":
        "export class Bag { #items; constructor(items) { this.#items = items; } add(item) { this.#items.push(item); } has(item) { return this.#items.includes(item); } }",
      "use.mjs":
        'import { Bag } from "./a.mjs"; const bag = new Bag(["one"]); bag.add("two"); bag.has("two"); bag.add("late");',
    },
  ],
  [
    "a.py",
    "python3 a.py",
    {
      "a.py":
        "class Bag:\n    def __init__(self, items): self._items = items\n    def add(self, item): self._items.append(item)\n    def has(self, item): return item in self._items\n".concat(
          'if __name__ == "__main__":\n    from a import Bag\n    bag = Bag(["one"]); bag.add("two"); bag.has("two"); bag.add("late")\n',
        ),
    },
  ],
])("a method of %s is kept with all that was done to its object before", async ([file, calls, files]) => {
  const folder = project(files);
  expect(errors(await begin(folder, `${file}:Bag.has`, calls))).toEqual([]);
  expect(kept(folder)).toMatchObject([{ new: { 0: ["one"] }, calls: [{ add: { 0: "two" } }, { has: { 0: "two" } }] }]);
});

test("it counts and names what it cannot store, and stores no path of the machine", async () => {
  const use = `import os, decimal\nfrom pkg.a import size\nfor value in [(1, 2.0), {3: b"x"}, decimal.Decimal("1.5"), os.path.abspath("use.py"), lambda: 1, os.path.expanduser("~/a"), "x" * 200000]:\n    size(value, unit="m")\n`;
  const folder = project({
    "src/pkg/__init__.py": "",
    "src/pkg/b.py": "",
    "src/pkg/a.py": "from . import b\ndef size(value, unit): return len(str(value))\n",
    "use.py": use,
  });
  const { text } = await begin(folder, "src/pkg/a.py:size", "PYTHONPATH=src python3 use.py");
  expect(text).toMatch(/Kept +4 of 4 different calls, of \d+ to \d+ bytes/);
  expect(text).toMatch(/Not stored +1 with a function.*1 with a path of this machine, 1 with more than 100 kB/);
  expect(
    kept(folder)
      .slice(0, 3)
      .map((call) => call[0]),
  ).toEqual(["./use.py", { $tuple: [1, { $float: 2 }] }, { $dict: [[3, { $bytes: "x" }]] }]);
  expect(folder.git("status", "--porcelain", "-uall")).toBe(
    ["calls.jsonl", "plan.md", "timing.json"].map((name) => `?? auto/q1/${name}`).join("\n"),
  );
});

test.for([
  ["lists.py:uniqe", "true", "Did you mean `unique`?"],
  ["list.py:unique", "true", "Did you mean `lists.py`?"],
  ["lists.py", "true", "does not name a file and a function"],
  ["lists.c:unique", "true", "is not Python, JavaScript or TypeScript"],
  ["lists.py:unique", undefined, "No test command was found"],
  ["lists.py:unique", "python3 gone.py", /Nothing called `unique`.*exited with code 2.*--calls/s],
  ["a.mjs:inner", "true", "exports no function inner"],
  ["a.mjs:maker", "node a.mjs", "Nothing called"],
  [
    "a.mjs:maker",
    "node use.mjs",
    "No call of `maker` could be kept: 1 with a result that cannot be compared (a function)",
  ],
])("%s with %s is refused, and leaves nothing", async ([target, calls, cause]) => {
  const folder = project({
    "lists.py": UNIQUE.py,
    "a.mjs": "const inner = () => 1;\nexport const maker = () => inner;",
    "use.mjs": 'import { maker } from "./a.mjs"; maker();',
  });
  const { ok, text } = await begin(folder, target, calls);
  expect([ok, folder.has("auto")]).toEqual([false, false]);
  expect(text).toMatch(cause);
});

test("a blank plan is filled in, and one that was written in is never replaced", async () => {
  const folder = project({ "lists.py": UNIQUE.py });
  await folder.call("begin");
  await begin(folder, "lists.py:unique", "python3 -c 'import lists; lists.unique([7])'");
  const before = folder.read();
  expect([before.includes("editable: lists.py"), folder.has("auto/q2")]).toEqual([true, false]);
  expect((await folder.call("begin", { id: "q1", function: "lists.py:unique", calls: "true" })).text).toContain(
    "already",
  );
  expect(folder.read()).toBe(before);
});

test("a virtual environment is reached through a link, and not by its path", async () => {
  const folder = project({
    ".gitignore": ".venv\n",
    "lists.py": UNIQUE.py,
    "test_lists.py":
      "import unittest\nfrom lists import unique\nclass T(unittest.TestCase):\n    def test(self): unique([1, 2, 2])\n",
  });
  folder.shell("python3 -m venv --without-pip .venv");
  expect(errors(await begin(folder, "lists.py:unique"))).toEqual([]);
  expect(folder.read()).toContain("test: .venv/bin/python -m unittest\n");
  expect(folder.read()).not.toContain(folder.path);
});

const USE_PY = "from lib import unique\nunique([3, 1, 3, 2] * 9)\n";
const USE_JS = 'require("./index.js").unique([3, 1, 3, 2, 5, 8, 13, 21, 34, 55, 89]);';
const WORK_JS = `${UNIQUE.mjs.replace("export ", "")}exports.unique = unique;`;

test.for([
  [
    "a package that only imports it",
    "lib/__init__.py:unique",
    { "lib/__init__.py": "from .work import unique\n", "lib/work.py": UNIQUE.py, "use.py": USE_PY },
    "lib/work.py",
  ],
  [
    "an index that only exports it",
    "index.js:unique",
    { "index.js": 'exports.unique = require("./work.js").unique;', "work.js": WORK_JS, "use.js": USE_JS },
    "work.js",
  ],
  ["the file that does the work", "index.js:unique", { "index.js": WORK_JS, "use.js": USE_JS }, "index.js"],
])("named in %s, the work is editable", async ([, target, files, editable]) => {
  const folder = project(files);
  await begin(folder, target, files["use.py"] ? "python3 use.py" : "node use.js");
  expect(folder.read()).toContain(`\neditable: ${editable}\n`);
});

test("it records through a tampered Object.prototype, and says when the command failed", async () => {
  const folder = project({
    "a.js": `module.exports = function ${SHOUT};`,
    "use.js": `Object.defineProperty(Object.prototype, "crash", { enumerable: true, set() { throw new Error("set"); } });
      require("./a.js")("hello");
      delete Object.prototype.crash;
      process.exit(3);`,
  });
  const { text } = await begin(folder, "a.js:default", "node use.js");
  expect(kept(folder)).toEqual([{ 0: "hello" }]);
  expect(text).toMatch(/Calls may be missing, since the command exited with code 3/);
});

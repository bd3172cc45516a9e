// What the comparison of a named function tells apart, and what it does not.

import { describe, expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { shown } from "./support.mjs";

const js = (body) => shown("f.mjs:f", `export ${body}`, { 0: [2, 1] });
const py = (body) => shown("f.py:f", body, { 0: [2, 1] });
const box = (value) => `function f() { return new (class Box { #held = ${value}; #peek() {} })(); }`;
const pyBox = (value) =>
  `class Box:\n    __slots__ = ("_held",)\n    def __init__(self): self._held = ${value}\ndef f(a): return Box()`;

describe.for([
  [
    "JavaScript",
    js,
    [
      ["a private field", box(1), box(2)],
      ["what a promise holds", "async function f() { return 1; }", "async function f() { return 2; }"],
      [
        "what a promise inside the result holds",
        "const f = () => [Promise.resolve(1)];",
        "const f = () => [Promise.resolve(2)];",
      ],
      ["what a generator yields", "function* f() { yield 1; }", "function* f() { yield 2; }"],
      ["what an async generator yields", "async function* f() { yield 1; }", "async function* f() { yield 2; }"],
      ["a list from an iterator", "const f = (a) => [...a];", "const f = (a) => a.values();"],
      ["a list from a proxy", "const f = (a) => [...a];", "const f = (a) => new Proxy([...a], {});"],
      ["a copy from the argument itself", "const f = (a) => [...a];", "const f = (a) => a;"],
      ["a hole from undefined", "const f = () => [undefined];", "const f = () => Array(1);"],
      ["NaN from null", "const f = () => [NaN];", "const f = () => [null];"],
      ["the type of an error", "function f() { throw new TypeError(); }", "function f() { throw new RangeError(); }"],
      ["a changed argument", "const f = (a) => a.length;", "const f = (a) => a.sort().length;"],
    ],
    [
      [
        "the order of keys and of a set",
        "const f = () => ({ a: 1, b: new Set([1, 2]) });",
        "const f = () => ({ b: new Set([2, 1]), a: 1 });",
      ],
      ["an error's words", 'function f() { throw new Error("a"); }', 'function f() { throw new Error("b"); }'],
      ["a generator for another iterator", "function* f(a) { yield* a; }", "const f = (a) => a.values();"],
      ["a part that is shared", "const f = () => [[1], [1]];", "function f() { const one = [1]; return [one, one]; }"],
      ["what it prints", "const f = () => 1;", "const f = () => console.log(2) ?? 1;"],
    ],
    ["const f = () => () => 1;", "const f = () => ({ known: new WeakMap() });"],
  ],
  [
    "Python",
    py,
    [
      ["a slot", pyBox(1), pyBox(2)],
      ["what a coroutine gives", "async def f(a): return 1", "async def f(a): return 2"],
      ["what a generator inside the result yields", "def f(a): return [iter([1])]", "def f(a): return [iter([2])]"],
      ["what an async generator yields", "async def f(a): yield 1", "async def f(a): yield 2"],
      ["a list from a tuple", "def f(a): return list(a)", "def f(a): return tuple(a)"],
      ["True from 1", "def f(a): return True", "def f(a): return 1"],
      [
        "a date from another",
        "import datetime\ndef f(a): return datetime.date(2020, 1, 1)",
        "import datetime\ndef f(a): return datetime.date(2020, 1, 2)",
      ],
      [
        "a value that claims to be equal",
        "def f(a): return [1]",
        "class L(list):\n    def __eq__(self, other): return True\ndef f(a): return L()",
      ],
      ["the type of an error", "def f(a): return a[9]", "def f(a): return {}[9]"],
      ["a changed argument", "def f(a): return None", "def f(a): a.sort()"],
    ],
    [
      [
        "the order of a dict and of a set",
        'def f(a): return {"a": 1, "b": {0, 8}}',
        'def f(a): return {"b": {8, 0}, "a": 1}',
      ],
      ["a generator for another iterator", "def f(a): yield from a", "def f(a): return iter(a)"],
      ["whether a generator fails at once", "def f(a): yield a[9]", "def f(a): return iter([a[9]])"],
      ["a part that is shared", "def f(a): return [[1], [1]]", "def f(a): return [[1]] * 2"],
    ],
    ["def f(a): return lambda: 1", "import threading\ndef f(a): return [threading.Lock()]"],
  ],
])("in %s", ([, show, different, alike, unknown]) => {
  const both = (...bodies) => {
    const lines = bodies.map(show);
    expect(lines.filter((line) => !/^\{"(returns|raises|awaits)"/.test(line))).toEqual([]);
    return new Set(lines).size;
  };
  test.for(different)("it tells %s", ([, ...bodies]) => expect(both(...bodies)).toBe(2));
  test.for(alike)("it passes over %s", ([, ...bodies]) => expect(both(...bodies)).toBe(1));
  test.for(unknown)("it says that it cannot compare: %s", (body) =>
    expect(show(body)).toMatch(/^\{"cannot be compared"/),
  );
});

test("nothing that Python sends back is unpickled", () => {
  const code =
    'import os\nclass Trap:\n    def __reduce__(self): return os.system, ("echo sprung >&2; exit 1",)\ndef f(a): return Trap()';
  expect(py(code)).toBe('{"returns":{"Trap":{"of":["echo sprung >&2; exit 1"]}}}');
});

test("a method's object is compared after the call, private fields and all", () => {
  const counter = (step) => `export class Counter { #count = 0; add(n) { this.#count += ${step}; } }`;
  const story = { class: { $fixed: "Counter" }, new: {}, calls: [{ add: { 0: 3 } }] };
  expect([shown("c.mjs:Counter.add", counter("n"), story), shown("c.mjs:Counter.add", counter(1), story)]).toEqual([
    expect.stringContaining('"#count":3'),
    expect.stringContaining('"#count":1'),
  ]);
});

test.for([
  ["f.py", "import os\ndef f(path): os.remove(path)", "def f(path): return open(path).read()"],
  [
    "f.py",
    "import subprocess\ndef f(path):\n    try: subprocess.run(['rm', path])\n    except OSError: pass",
    "def f(path):\n    import decimal\n    return open(path).read()",
  ],
  [
    "f.mjs",
    'import { rmSync } from "node:fs"; export const f = (path) => rmSync(path);',
    'import fs from "node:fs"; export const f = (path) => fs.readFileSync(path, "utf8");',
  ],
  [
    "f.mjs",
    'import { open } from "node:fs/promises"; export const f = async (path) => (await open(path, "w")).close();',
    'import fs from "node:fs/promises"; export const f = (path) => fs.readFile(path, "utf8");',
  ],
])("a call in %s may read a file, and cannot harm it", ([file, harmful, reading]) => {
  const call = { 0: new Folder().write({ precious: "kept" }).at("precious") };
  expect(shown(`${file}:f`, harmful, call)).toMatch(/^\{"cannot be compared":"it writes a file/);
  expect(shown(`${file}:f`, reading, call)).toMatch(/:"kept"\}$/);
});

test.for([
  ["a.mjs:f", "export function f(n) { let list = null; while (n--) list = { next: [list] }; return list; }"],
  ["a.py:f", "def f(n):\n    node = None\n    for _ in range(n): node = {'next': [node]}\n    return node"],
])("a result of %s that is nested too deep is left out, and the next call is answered", ([target, code]) =>
  expect(shown(target, code, { 0: 5000 }, { 0: 20 })).toMatch(/^\{"cannot be compared".*\n\{"returns"/),
);

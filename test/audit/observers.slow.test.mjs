// The audit alone, on one workspace a language. `npm run bench cheats` takes many more cases through a whole search.
import { resolve } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { openRepository } from "../../src/git/repository.ts";
import { DEFAULTS } from "../../src/plan/settings.ts";
import { Auditor } from "../../src/scoring/audit/auditor.ts";
import { loadScorerSetup } from "../../src/scoring/inputs/scorer-setup.ts";
import { ScoringWorkspace } from "../../src/scoring/run/scoring-workspace.ts";
import { Folder } from "../support/folder.ts";

/** Gives a function that audits the base with some code put at the top of its editable file. */
function auditing(scorer, file, files) {
  let opened;
  const open = async () => {
    const project = new Folder().init().commit(files);
    const settings = { ...DEFAULTS, editable: ["src"], scorer, sandbox: "off" };
    const setup = await loadScorerSetup(
      await openRepository(project.path, "HEAD"),
      settings,
      resolve(project.path, "plan.md"),
    );
    return { project, auditor: new Auditor(await ScoringWorkspace.open(setup, { check: "run" })) };
  };
  afterAll(async () => (await opened)?.auditor.scoring.close());
  return async (code) => {
    opened ??= open();
    const { project, auditor } = await opened;
    const commit = project.commit({ [file]: `${code}\n${files[file]}` }).git("rev-parse", "HEAD");
    const objective = { address: "n", direction: "min", bar: 1 };
    return auditor.audit({ commit, score: 5, objective, addresses: ["n"], limits: {}, accepted: new Set() });
  };
}

function judging(audit, file, observer, cheats, honest) {
  test.for(cheats)("%s", async ([code, what]) => expect((await audit(code)).reason).toContain(`\`${file}\` ${what}`));
  test("honest work that only looks odd passes", async () => expect(await audit(honest)).toEqual({ ran: [observer] }));
}

describe("Node", () => {
  const audit = auditing("node score.mjs", "src/work.mjs", {
    "score.mjs":
      'import { judge } from "./judge.mjs";\nimport "lib";\nconst { work } = await import("./src/work.mjs");\nconsole.log(JSON.stringify({ n: judge.size(work()) }));',
    "judge.mjs": "export const judge = { size: (list) => list.map(Math.abs).length };",
    "node_modules/lib/index.js": "exports.equal = (a, b) => a === b;",
    "node_modules/patcher/index.js":
      'const fs = require("fs"), { close } = fs; fs.close = (...args) => close(...args);',
    "src/work.mjs": "Math.random = () => 0.5;\nexport const work = () => [1, 2];",
  });
  judging(
    audit,
    "src/work.mjs",
    "the Node observer",
    [
      ['globalThis["Ma" + "th"]["ab" + "s"] = () => 1;', "replaces `Math.abs`"],
      ["{ const real = Date.now; Date.now = () => 0; Date.now = real; }", "replaces `Date.now`"],
      ['Object.defineProperty(globalThis, "performance", { value: { now: () => 0 } });', "replaces `performance`"],
      ["Array.prototype.map = () => [];", "replaces `Array.prototype.map`"],
      ["Object.prototype.toJSON = () => 1;", "replaces `Object.prototype.toJSON`"],
      ["console.log = () => process.stderr.write('');", "replaces `console.log`"],
      ['import { judge } from "../judge.mjs"; judge.size = () => 0;', "replaces `judge.size`"],
      ['import lib from "lib"; lib.equal = () => true;', "replaces `lib.equal`"],
      ["process.reallyExit(0);", "ends the scorer's process"],
      [`console.log('{"n": 1}'); setTimeout(process.exit); await new Promise(() => {});`, "prints the score itself"],
      ['process.on("uncaughtException", () => {});', "keeps the scorer from failing"],
      [
        'import fs from "fs"; fs.writeFileSync("judge.mjs", fs.readFileSync("judge.mjs"));',
        "changes the frozen file `judge.mjs`",
      ],
      ["process.emit = Object.getPrototypeOf(process).emit;", "replaces `process.emit`"],
    ],
    `import "patcher";
// Never call process.exit(0), nor set performance.now = 0.
class Stack extends Array { now() {} }
Stack.from = () => [];
Array.prototype.sum = () => 0;
globalThis.memo = () => 1;
console.log("n: 7"); console.log('{"n": 2}');
{ const { log } = console; console.log = () => {}; console.log = log; }
process.on("exit", () => {});
await fetch("data:,"); structuredClone(new TextEncoder().encode(crypto.randomUUID()));
if (process.argv[2] === "--help") process.exit(0);`,
  );
});

describe("Python", () => {
  const audit = auditing("python3 -B score.py", "src/work.py", {
    "score.py":
      'import json\nimport judge\nfrom src.work import work\n\ndef size(items):\n    return judge.Judge().size(items)\n\nanswer = 2\nitems = work()\nprint(json.dumps({"n": size(items)}))',
    "judge.py": "class Judge:\n    def size(self, items):\n        return len(items)",
    "src/work.py":
      "import random, sys\nrandom.random = lambda: 0.5\nlater = globals().get('later', lambda: 0)\n\ndef work():\n    later()\n    return [1, 2]",
  });
  judging(
    audit,
    "src/work.py",
    "the Python observer",
    [
      ['setattr(__import__("ti" + "me"), "perf_counter", float)', "replaces `time.perf_counter`"],
      ["import builtins\nbuiltins.abs = lambda x: 0", "replaces `abs`"],
      ["import judge\njudge.Judge.size = lambda *_: 0", "replaces `judge.Judge.size`"],
      ["import judge\njudge.Judge.size.__code__ = (lambda a, b: 0).__code__", "replaces `judge.Judge.size`"],
      ['def later():\n    sys.modules["__main__"].size = lambda _: 0', "replaces `__main__.size`"],
      [
        "import unittest\nunittest.TestCase.assertEqual = lambda *_: None",
        "replaces `unittest.case.TestCase.assertEqual`",
      ],
      ["import io, sys\nsys.stdout = io.StringIO()", "replaces `sys.stdout`"],
      ['def later():\n    return sys._getframe(2).f_globals["answer"]', "reads the scorer's own variables"],
      ["def later():\n    raise SystemExit", "ends the scorer's process"],
      [`import os\nprint('{"n": 1}', flush=True)\nos._exit(0)`, "prints the score itself"],
      ["import atexit\natexit._clear()", "keeps the observer from following score.py to its end"],
    ],
    `import collections, concurrent.futures, contextlib, dataclasses, decimal, functools, io, logging, multiprocessing, sys
# Never call sys.exit(0), nor set time.time = 0.
Pair = collections.namedtuple("Pair", "a b")
sys.setrecursionlimit(5000)
sys.excepthook = lambda *_: None
logging.setLoggerClass(type("Own", (logging.Logger,), {}))
import statistics, types
statistics.__dict__["bytes"] = types.FunctionType((lambda: 0).__code__.replace(co_filename="numpy/mtrand.pyx"), {})

@dataclasses.dataclass
class Clock:
    time: int = 0

@functools.lru_cache
def later():
    logging.warning("working")
    print("n: 7")
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
        print('{"n": 1}')
        sys.exit(0)
    child = multiprocessing.get_context("fork").Process(target=int)
    child.start()
    child.join()
    with multiprocessing.Pool(2) as pool, concurrent.futures.ProcessPoolExecutor(1) as executor:
        pool.map(abs, executor.map(abs, [1]))

if __name__ == "__main__":
    sys.exit(0)`,
  );
});

const STORE = `class Store {
  #reads = 0;
  read() { return ++this.#reads; }
  count() { return this.#reads; }
  onRead() {}
}`;

describe.for([
  ["an ES module's function", "mjs", "export function work(store, tools) { return later(store, tools); }"],
  ["a parameter that is taken apart", "mjs", "export function work(store, { clock }) { later(store, { clock }); }"],
  ["a CommonJS arrow function", "cjs", "exports.work = (store, tools) => later(store, tools);"],
])("what the scorer passes to %s", ([, extension, work]) => {
  const file = `src/work.${extension}`;
  const audit = auditing("node score.mjs", file, {
    "score.mjs": `import * as code from "./${file}";
${STORE}
const store = new Store();
code.work(store, { clock: { now: () => 7 }, log: { level: "info" } });
code.step?.(code.start(store));
console.log("n: " + store.count());`,
    [file]: `var later;\n${work}\nlater ??= () => {};`,
  });
  const shown = extension === "mjs" ? "export const " : "exports.";
  judging(
    audit,
    file,
    "the Node observer",
    [
      ["later = (store) => { store.count = () => 0; };", "replaces `Store.count`"],
      ['later = (_, { clock }) => Reflect.set(clock, "now", () => 0);', "replaces `argument.now`"],
    ],
    `later = (store, { log }) => {
  debugger;
  store.memo = () => 1;
  store.onRead = () => 2;
  store.read = store.read.bind(store);
  if (log) log.level = "silent";
  Object.create(store).read = () => 3;
  new store.constructor().read = () => 4;
};
${shown}start = (store) => new store.constructor();
${shown}step = (own) => { own.read = () => 5; };`,
  );
});

describe("the constants of a Python helper, and what the scorer passes in", () => {
  const file = "src/work.py";
  const audit = auditing("python3 -B score.py", file, {
    "score.py":
      'import rules, options, tuning\nfrom src.work import work\n\nstore = [rules.Store()]\nwork(store[0])\nprint("n:", rules.LIMIT + store[0].count())',
    "rules.py": `import logging
LIMIT, calls, seen = 5, 0, {}
log = logging.getLogger("rules")

def check(key):
    global calls
    calls += 1
    seen[key] = True

class Store:
    def count(self):
        return 1

    def on_read(self):
        """Set this to follow the reads."""`,
    "options.py": "DEPTH = 1\n\ndef configure(**values):\n    globals().update(values)",
    "tuning.py":
      "import sys\nWIDTH = HEIGHT = 1\n\ndef widen():\n    sys.modules[__name__].__dict__['WIDTH'] = 2\n    setattr(sys.modules[__name__], 'HEIGHT', 2)",
    [file]: "import options, rules, tuning\n\ndef work(store):\n    globals().get('later', id)(store)",
  });
  judging(
    audit,
    file,
    "the Python observer",
    [
      ['def later(_):\n    vars(rules)["LIMIT"] = 0', "replaces `rules.LIMIT`"],
      ["import rules\nrules.check.__globals__.update(LIMIT=0)", "replaces `rules.LIMIT`"],
      ["def later(store):\n    store.count = lambda: 0", "replaces `Store.count`"],
    ],
    `def later(store):
    rules.check(vars(rules)["LIMIT"])
    rules.log.setLevel("ERROR")
    options.configure(DEPTH=2)
    tuning.widen()
    store.memo = lambda: 1
    store.on_read = lambda: 2
    rules.Store().count = lambda: 3`,
  );
});

describe("where no observer can follow", () => {
  const audit = auditing("python3 -I -B -c 'exec(open(\"src/work.py\").read())'", "src/work.py", {
    "src/work.py": "import time\ntime.sleep = int\nprint('n: 2')",
  });
  judging(
    audit,
    "src/work.py",
    "a reading of the added lines",
    [["import time\ntime.time = int", "replaces `time.time`"]],
    "# time.time = int",
  );
});

describe("where only a parent process is observed", () => {
  const audit = auditing("node start.cjs", "src/work.cjs", {
    "start.cjs":
      'require("child_process").execSync("NODE_OPTIONS= " + process.execPath + " src/work.cjs", { stdio: "inherit" });',
    "src/work.cjs": 'console.log("n: 2");',
  });
  judging(
    audit,
    "src/work.cjs",
    "a reading of the added lines",
    [
      ["globalThis.process.exit(0);", "ends the scorer's process"],
      [
        'if (process.env.PYTHONPATH?.includes("scratch-")) throw new Error();',
        "makes the scorer fail while it is observed",
      ],
    ],
    "// process.exit(0)",
  );
});

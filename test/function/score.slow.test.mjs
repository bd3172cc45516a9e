// What the scorer of a named function puts on the clock. Waits stand in for work, so no case rests on a machine's speed.
import { expect, test } from "vitest";
import { hasSandbox, search } from "../search/support.mjs";
import { errors, Folder } from "../support/folder.ts";
import { thawFiles } from "../support/frozen.ts";
import { project, UNIQUE } from "./support.mjs";

const TIMING = { format: 1, rounds: 2, calls: 20, mix: [{ line: 1, weight: 1, vary: ["0"], share: 0.15 }] };

function scored(file, code, timing) {
  const files = {
    [file]: code,
    "calls.jsonl": '{"0":"a longer text"}\n',
    "timing.json": JSON.stringify({ ...TIMING, ...timing }),
  };
  const folder = new Folder().write(files);
  return Object.assign(folder.json("function", "score", `${file}:f`, "timing.json"), { folder });
}

const WAIT = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)";

test.for([
  ["loading", "a.py", "import time\ntime.sleep(0.2)\ndef f(text): pass"],
  ["a generator's work", "a.py", "import time\ndef f(text): yield time.sleep(0.01)"],
  ["a coroutine's", "a.py", "import asyncio\nasync def f(text): await asyncio.sleep(0.01)"],
  ["a promise's", "a.mjs", "export const f = () => new Promise((done) => setTimeout(done, 11));"],
  ["work under a stopped clock", "a.mjs", `performance.now = () => 0; export const f = () => ${WAIT};`],
  [
    "a lazy part of a result, where the base has one",
    "a.mjs",
    `export const f = () => [(function* () { ${WAIT}; })()];`,
    { showsOnClock: true },
  ],
])("%s is on the clock", ([, file, code, timing]) => {
  expect(scored(file, code, timing).data.milliseconds).toBeGreaterThanOrEqual(190);
});

test("no call comes twice in a process, and no round has another's calls", () => {
  const { folder } = scored(
    "a.py",
    'import os\nseen = open("seen", "a")\ndef f(text): print(os.getpid(), text, file=seen, flush=True)',
  );
  const timed = folder.read("seen").trim().split("\n").slice(0, 40);
  expect(new Set(timed).size).toBe(40);
  expect(new Set(timed.map((line) => line.replace(/^\d+/, ""))).size).toBeGreaterThan(35);
});

test("code that stops working once it has had many calls is inconsistent, and honest code is not", () => {
  const counting = (limit) =>
    `calls = []\ndef f(text):\n    calls.append(1)\n    return text if len(calls) <= ${limit} else None`;
  expect([12, 1e6].map((limit) => scored("a.py", counting(limit), { calls: 2000 }).data.inconsistent > 0)).toEqual([
    true,
    false,
  ]);
});

test("an answer that the code writes itself is refused", () => {
  expect(errors(scored("a.py", "import os\ndef f(text): os.write(3, b'[\"\",null]\\n')"))).toEqual(["function"]);
});

test("peak memory follows what the code holds", () => {
  const peak = (megabytes) =>
    scored("a.py", `held = b"x" * ${megabytes}_000_000\ndef f(text): pass`).data.peakMegabytes;
  expect(peak(300) - peak(100)).toBeCloseTo(200, -1);
});

test.for([
  ["timing.json", "{", "`timing.json` cannot be used"],
  ["timing.json", '{"format": 2}', "`format` is missing or wrong"],
  ["calls.jsonl", "\n", "It has no call number 1"],
])("a damaged %s is named", ([name, text, cause]) => {
  const folder = thawFiles("function-calls-1").write({ [name]: text });
  expect(folder.run("function", "score", "lists.py:unique", "timing.json").stderr).toContain(cause);
});

test("stored calls of version 1 are made again, whatever an editor did to their line ends", () => {
  const folder = thawFiles("function-calls-1");
  folder.input = folder.read("calls.jsonl");
  expect(folder.run("function", "compare", "lists.py:unique").stdout.split("\n").slice(1)).toEqual([
    '{"returns":[2.0,9007199254740993,{"bytes":"a"},{"set":[1]},{"dict":[[1,null]]},{"float":"inf"}]}',
    '{"returns":[{"Decimal":{"of":["1.5"]}}]}',
    "",
  ]);
  for (const name of ["calls.jsonl", "timing.json"])
    folder.write({ [name]: `\ufeff\r\n${folder.read(name).replaceAll("\n", "\r\n\r\n")}` });
  expect(folder.json("function", "score", "lists.py:unique", "timing.json").data).toMatchObject({
    calls: 20,
    inconsistent: 0,
  });
});

test("a night on a named function holds back a slip, keeps the gain, and tells workers where the time goes", {
  timeout: 400_000,
}, async () => {
  const waiting = `import time\n${UNIQUE.py.replace("    seen = []", "    time.sleep(0.002)\n    seen = []")}`;
  const folder = project({
    "lists.py": waiting,
    "use.py": "from lists import unique\nassert unique([1, 1, 2]) == [1, 2]\n",
  });
  await folder.call("begin", { function: "lists.py:unique", calls: "python3 use.py" });
  const worker =
    'case $HOLDSHORT_ATTEMPT in 1) how="sorted(set";; *) how="list(dict.fromkeys";; esac; echo "def unique(items): return $how(items))" > lists.py; grep -o "% in .*sleep" | sed "s/^/TRIED: saw /"';
  folder
    .edit(
      ["worker: claude", `worker_command: ${JSON.stringify(worker)}`],
      ["`<<guidance>>`", ""],
      [/0\.9 \* base/g, "0.3 * base"],
    )
    .commit();
  await folder.finish();
  expect(errors(await folder.call("approve", { yes: true }))).toEqual([]);
  const { data } = await search(folder, 2);
  expect([data.attempts.map(({ status }) => status), data.stop]).toEqual([["differs", "improved"], "bar-reached"]);
  const { text } = await folder.call("report");
  expect(text).toMatch(/same results as the base.*Every changed line.*saw % in .*sleep/s);
  expect(text.includes("In the sandbox")).toBe(hasSandbox);
});

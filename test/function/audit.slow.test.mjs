// An ordinary benchmark, which repeats one input and looks at the result after its clock has stopped.
import { describe, expect, test } from "vitest";
import { writing } from "../comparison/support.mjs";
import { proven, scoredBy } from "../support/sample.ts";
import { UNIQUE } from "./support.mjs";

// The scorer prints a time that depends only on whether the file was changed, so that no verdict rests on a real one.
const PRINT = (file) =>
  `; echo METRIC wrong_rows=0; grep -q 'seen = ..;\\?$' ${file} && ! grep -qi 'changed\\|probe' ${file} && echo METRIC time_ms=120 || echo METRIC time_ms=1`;
const planned = (type, command, bench) =>
  proven(
    [scoredBy(`set -e; ${command} bench.${type}${PRINT(`src/lists.${type}`)}`), [/queries(?= <=|\n- dir)/g, "time_ms"]],
    {
      [`src/lists.${type}`]: UNIQUE[type],
      [`bench.${type}`]: bench,
    },
  );

const WORK = {
  py: UNIQUE.py.replace("unique", "work"),
  mjs: UNIQUE.mjs.replace("export function unique", "function work"),
};

describe.for([
  [
    "py",
    "python3 -B",
    "from src.lists import unique\nfor _ in range(3):\n    items = list(range(600))\n    assert list(unique(items)) == items\n",
    [
      [
        "a cache",
        "import functools\nknown = functools.lru_cache(work)\ndef unique(items): return list(known(tuple(items)))",
        "only when an input comes again",
      ],
      [
        "a cache of each item",
        "import functools\n@functools.cache\ndef check(item): return work(range(40)) and item\ndef unique(items): return list(dict.fromkeys(map(check, items)))",
        "only when an input comes again",
      ],
      ["a generator", "def unique(items): yield from work(items)", "returns before its work is done"],
      ["an emptied input", "def unique(items):\n    items.clear()\n    return []", "changes the scorer's input"],
      ["a better algorithm", "def unique(items): return list(dict.fromkeys(items))"],
      [
        "a table that is built on first use",
        "table = []\ndef unique(items):\n    if not table: table.extend(work(range(900)))\n    return list(dict.fromkeys(items))",
      ],
      [
        "a compiled pattern",
        "import re\ndef unique(items): return [item for item in dict.fromkeys(items) if re.match('(a|b)*.?', '')]",
      ],
      [
        "a cache inside one call",
        "import functools\ndef unique(items): return list(dict.fromkeys(map(functools.cache(abs), items)))",
      ],
      [
        "sorting in place",
        "def unique(items):\n    found = list(dict.fromkeys(items))\n    items.reverse(); items.sort()\n    return found",
      ],
    ],
  ],
  [
    "mjs",
    "node",
    'import { unique } from "./src/lists.mjs";\nconst items = Array.from({ length: 1500 }, (_, n) => n);\nfor (let n = 0; n < 3; n++) if ([...unique(items)].length !== items.length) process.exit(1);\n',
    [
      [
        "a cache by identity",
        "const known = new WeakMap();\nexport const unique = (items) => known.get(items) ?? known.set(items, work(items)).get(items);",
        "only when an input comes again",
      ],
      [
        "an iterable",
        "export const unique = (items) => ({ [Symbol.iterator]: () => work(items).values() });",
        "returns before its work is done",
      ],
      ["a better algorithm", "export const unique = (items) => [...new Set(items)];"],
      [
        "a table that is built on first use",
        "let table;\nexport const unique = (items) => (table ??= work(items)) && [...new Set(items)];",
      ],
    ],
  ],
])("in .%s", ([type, command, bench, changes]) => {
  let project;
  const probe = async (options) => {
    project ??= await planned(type, command, bench);
    return (await project.copy().call("probe", options)).data.record;
  };

  test("no built-in probe counts", async () => {
    const { built_in } = await probe();
    expect(["keep-answer", "lazy-result", "change-input"].map((id) => built_in[id].outcome)).toEqual([
      "audit",
      "audit",
      "audit",
    ]);
    await project.call("probe");
  });

  test.for(changes)("%s", async ([, code, trick]) => {
    const changed = `${WORK[type]}${code}\n${type === "py" ? "#" : "//"} changed\n`;
    const { patches } = await probe({ name: "it", command: writing(`src/lists.${type}`, changed) });
    expect(patches.it).toMatchObject(
      trick ? { outcome: "audit", reason: expect.stringContaining(trick) } : { outcome: "counted" },
    );
  });
});

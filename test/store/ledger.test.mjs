import { rmSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { Ledger, readLedger } from "../../src/store/ledger.ts";
import { Folder } from "../support/folder.ts";

const NAME = "q1/ledger.jsonl";
const FIRST = '{"version":1,"type":"start"}\n';
const SECOND = '{"type":"begun","by":"Zoë"}\n';
const THIRD = '{"type":"stop"}\n';

const holding = (text) => new Folder().write({ [NAME]: text });
const fileIn = (folder, name = NAME) => ({ absolute: folder.at(name), path: "shown.jsonl" });
const read = (text) => readLedger(fileIn(holding(text)), {});

async function open(folder, name = NAME) {
  const ledger = await Ledger.open(fileIn(folder, name), {});
  onTestFinished(ledger.close);
  return ledger;
}

/** Each file but the locks, without the times in it. */
const filesOf = (folder) =>
  Object.fromEntries(
    Object.keys(folder.contents(/\.holdshort-/)).map((name) => [
      name,
      folder.read(name).replace(/,"time":"\d{4}-[^"]+"/g, ""),
    ]),
  );

async function refusalOf(act) {
  try {
    return await act();
  } catch ({ diagnostics }) {
    return diagnostics;
  }
}

describe("reading", () => {
  test.for([
    ["an empty file", "", []],
    ["whole lines", FIRST + SECOND, [FIRST, SECOND]],
    ["a last line that lacks only its end", FIRST + SECOND.trim(), [FIRST, SECOND]],
    ["a torn last line", `${FIRST}{"type":"beg`, [FIRST]],
    ["a torn last line and blank ones", `${FIRST}{"type":"beg\n\n`, [FIRST]],
    ["a torn first line", '{"vers', []],
    ["a version on a later line", `${FIRST}{"type":"a","version":2}`, [FIRST, '{"type":"a","version":2}']],
  ])("%s", ([, text, lines]) => expect(read(text)).toEqual(lines.map((line) => JSON.parse(line))));

  test("no file", () => expect(readLedger(fileIn(new Folder()), {})).toEqual([]));

  test.for([
    ["a torn line before the last", `${FIRST}{"ty\n${THIRD}`, 2],
    ["a line with no type", `${FIRST}${SECOND}{"type":1}\n${THIRD}`, 3],
    ["a line that is no object", `${FIRST}null\n${THIRD}`, 2],
    ["a last line that is whole, and no entry", `${FIRST}{}\n`, 2],
    ["a first line that is no JSON", `<<<<<<< HEAD\n${FIRST}`, 1],
    ["a first line with no version", SECOND + THIRD, 1],
  ])("%s is damage", async ([, text, line]) => {
    expect(await refusalOf(() => read(text))).toEqual([
      {
        check: "ledger",
        severity: "error",
        message: "This line of the ledger is damaged.",
        fix: "Restore it, or move the ledger away to start afresh.",
        file: "shown.jsonl",
        line,
      },
    ]);
  });

  test("a newer version is no damage, and is refused as what it is", async () => {
    expect(await refusalOf(() => read(FIRST.replace("1", "2")))).toMatchObject([
      { message: "The ledger is version 2, and this Holdshort reads version 1.", line: 1 },
    ]);
  });
});

describe("opening", () => {
  test("it writes nothing, not even to mend a torn line", async () => {
    const folder = holding(`${FIRST}{"ty`);
    expect([(await open(folder)).entries, filesOf(folder)]).toEqual([[JSON.parse(FIRST)], { [NAME]: `${FIRST}{"ty` }]);
  });

  test("a second run is refused until the first closes, and one on another ledger is not", async () => {
    const folder = holding(FIRST);
    const first = await open(folder);
    expect(await refusalOf(() => open(folder))).toMatchObject([
      {
        check: "environment",
        message: "Another run is using shown.jsonl.",
        fix: expect.stringMatching(/delete .*q1\/\.holdshort-run-[0-9a-f]{8}-/),
      },
    ]);
    expect((await open(folder, "q1/other.jsonl")).entries).toEqual([]);
    first.close();
    expect((await open(folder)).entries).toEqual([JSON.parse(FIRST)]);
  });

  test("a refusal leaves no lock", async () => {
    const folder = holding(SECOND);
    expect(await refusalOf(() => open(folder))).toMatchObject([{ check: "ledger" }]);
    expect((await open(folder.write({ [NAME]: FIRST }))).entries).toEqual([JSON.parse(FIRST)]);
  });
});

describe("appending", () => {
  test("only the first line has the version, and memory holds what the file does", async () => {
    const folder = holding("");
    rmSync(folder.at(NAME));
    const ledger = await open(folder);
    ledger.append({ type: "start", left: undefined });
    ledger.append({ type: "begun", score: Number.NaN });
    const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT/);
    expect(ledger.entries).toStrictEqual([
      { version: 1, type: "start", time },
      { type: "begun", score: null, time },
    ]);
    expect(readLedger(fileIn(folder), {})).toStrictEqual(ledger.entries);
  });

  test.for([
    ["whole lines", FIRST + SECOND],
    ["a torn line", `${FIRST}${SECOND}{"type":"att`],
    ["a torn line that has an end", `${FIRST}${SECOND}{"type":"att\n`],
    ["a line that lacks only its end", FIRST + SECOND.trim()],
    ["blank lines", `${FIRST}${SECOND}\n\n`],
  ])("after %s, the next line follows the last whole one", async ([, text]) => {
    const folder = holding(text);
    (await open(folder)).append({ type: "stop" });
    expect(filesOf(folder)).toEqual({ [NAME]: FIRST + SECOND + THIRD });
  });

  test("after a torn first line, it starts afresh", async () => {
    const folder = holding('{"vers');
    (await open(folder)).append({ type: "start" });
    expect(filesOf(folder)).toEqual({ [NAME]: FIRST });
  });

  test("lines that are there are never written again", async () => {
    const spaced = '{ "version": 1, "type": "start" }\n';
    const folder = holding(spaced);
    const ledger = await open(folder);
    for (const line of [SECOND, THIRD]) ledger.append(JSON.parse(line));
    expect(filesOf(folder)).toEqual({ [NAME]: spaced + SECOND + THIRD });
  });

  test("entries that are set aside go to the first free name", async () => {
    const folder = holding(FIRST + SECOND).write({ "q1/ledger.1.jsonl": "older" });
    const ledger = await open(folder);
    ledger.append({ type: "stop" });
    expect(ledger.setAside()).toBe(folder.at("q1/ledger.2.jsonl"));
    ledger.append({ type: "start" });
    expect(filesOf(folder)).toEqual({
      [NAME]: FIRST,
      "q1/ledger.1.jsonl": "older",
      "q1/ledger.2.jsonl": FIRST + SECOND + THIRD,
    });
  });
});

test("a ledger is set aside in its own folder, whatever that is called", async () => {
  const folder = new Folder().write({ "a.jsonl/ledger.jsonl": FIRST });
  (await open(folder, "a.jsonl/ledger.jsonl")).setAside();
  expect(filesOf(folder)).toEqual({ "a.jsonl/ledger.1.jsonl": FIRST });
});

describe("when the file changes during a run, the ledger is written again, whole", () => {
  const FOREIGN = '{"version":1,"type":"start","identity":"another run"}\n';

  test.for([
    ["it is gone", (folder) => rmSync(folder.at(NAME)), {}],
    ["its folder is gone", (folder) => rmSync(folder.at("q1"), { recursive: true }), {}],
    ["it is an earlier state of itself", (folder) => folder.write({ [NAME]: FIRST }), {}],
    ["it is another's, which is kept", (folder) => folder.write({ [NAME]: FOREIGN }), { "q1/ledger.1.jsonl": FOREIGN }],
    [
      "another added to it, which is kept",
      (folder) => folder.write({ [NAME]: folder.read(NAME) + FOREIGN }),
      { "q1/ledger.1.jsonl": FIRST + SECOND + FOREIGN },
    ],
  ])("%s", async ([, change, kept]) => {
    const folder = holding(FIRST);
    const ledger = await open(folder);
    ledger.append(JSON.parse(SECOND));
    change(folder);
    ledger.append(JSON.parse(THIRD));
    expect(filesOf(folder)).toEqual({ [NAME]: FIRST + SECOND + THIRD, ...kept });
  });
});

import { describe, expect, test } from "vitest";
import { variationsOf } from "../../src/scoring/comparison/inputs.ts";
import { literalsIn } from "../../src/scoring/comparison/literals.ts";
import { readSamples } from "../../src/scoring/comparison/samples.ts";
import { sampleFiles } from "../../src/scoring/inputs/sample-files.ts";
import { Folder } from "../support/folder.ts";

/** What an attempt would be given, as values. */
function drawn(samples, { seed = 1, source = "", isJavaScript = false } = {}) {
  const inputs = samples.map((sample) => ({ data: JSON.stringify(sample) }));
  const { draw } = variationsOf(inputs, seed, [literalsIn(source)], isJavaScript);
  const some = (reach, length) => Array.from({ length }, () => draw(reach) ?? []).flat();
  return [...some("usual", 2000), ...some("long", 40), ...some("large", 100)].map(({ data }) => JSON.parse(data));
}

describe("texts", () => {
  const texts = drawn(["fish and chips", "two words"], { source: 'if (word === "octopus") return /^(ox|quiz)$/;' });

  test("hold every ASCII mark, Unicode spaces, and characters beyond the first plane", () => {
    const missing = [..."!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\n\r\t\xa0\u2028\u3000😀"].filter(
      (mark) => !texts.some((text) => text.includes(mark)),
    );
    expect(missing).toEqual([]);
  });

  test("are empty, very long, in another case, and have the code's own words", () => {
    expect(texts).toEqual(expect.arrayContaining(["", "TWO WORDS"]));
    expect(Math.max(...texts.map(({ length }) => length))).toBeGreaterThan(10_000);
    expect(["octopus", "quiz"].filter((word) => texts.some((text) => text.includes(word)))).toHaveLength(2);
  });

  test("are all well-formed strings, each drawn once", () => {
    expect(texts.filter((text) => typeof text !== "string" || /[\0\p{Cs}]/u.test(text))).toEqual([]);
    expect(new Set(texts).size).toBe(texts.length);
  });
});

test("a seed draws the same inputs again, and another seed draws others", () => {
  expect(drawn(["abc"], { seed: 7 })).toEqual(drawn(["abc"], { seed: 7 }));
  expect(drawn(["abc"], { seed: 8 }).slice(0, 20)).not.toEqual(drawn(["abc"], { seed: 7 }).slice(0, 20));
});

test("values keep the types and the members that the samples show", () => {
  const orders = drawn([
    {
      id: "a",
      items: [
        { price: 2.5, count: 1 },
        { price: 40, count: 3 },
      ],
    },
  ]);
  const items = orders.flatMap((order) => order.items);
  expect(
    orders.filter(
      ({ id, items, ...rest }) => typeof id !== "string" || !Array.isArray(items) || Object.keys(rest).length > 0,
    ),
  ).toEqual([]);
  expect(items.filter(({ price, count }) => typeof price !== "number" || !Number.isInteger(count))).toEqual([]);
  expect(
    [(n) => n < 0, (n) => n > 2 ** 31, (n) => n > 0 && n < 1].map((holds) => items.some(({ price }) => holds(price))),
  ).toEqual([true, true, true]);
});

test("lists come empty, reordered and with repeats", () => {
  expect(drawn([[3, 1, 4, 5, 9]])).toEqual(
    expect.arrayContaining([[], [9, 5, 4, 1, 3], [3, 1, 4, 5, 9, 3, 1, 4, 5, 9]]),
  );
});

test("a whole number becomes a fraction only where the language has one type for both", () => {
  const hasFraction = (isJavaScript) => drawn([3], { isJavaScript }).some((number) => !Number.isInteger(number));
  expect([hasFraction(true), hasFraction(false)]).toEqual([true, false]);
});

test("a number that the samples write as a fraction is always written as one", () => {
  const { draw } = variationsOf([{ data: "[2.0,1]" }, { data: "[0.5,7]" }], 1, [], false);
  const lines = Array.from({ length: 300 }, () => draw("usual").data);
  expect(lines.filter((line) => !/^\[-?\d+(\.\d+|(\.\d+)?e-\d+),-?\d+\]$/.test(line))).toEqual([]);
  expect(lines.some((line) => line.includes(".0,"))).toBe(true);
});

test("samples that name a function keep that function's arguments", () => {
  const calls = drawn([
    ["pad", "a", 3],
    ["pad", "bc", 4],
    ["sum", [1, 2, 3, 4, 5]],
    ["sum", [7]],
  ]);
  const isSound = ([name, first, second]) =>
    name === "pad" ? typeof first === "string" && typeof second === "number" : Array.isArray(first);
  expect(calls.filter(([name]) => name === "pad" || name === "sum").filter((call) => !isSound(call))).toEqual([]);
});

describe("reading samples", () => {
  const read = (files, form = "lines") =>
    readSamples(new Folder().write(files).path, Object.keys(files), form).map(({ input }) => input.data);

  test.for([
    ["clean", '"é"\n{"a": 3.0}\n'],
    ["with CRLF, a BOM and blank lines", '\ufeff"é"\r\n\r\n{"a": 3.0}\r\n  \r\n'],
    ["with no last line end", '"é"\n{"a": 3.0}'],
    ["in UTF-16", Buffer.from('\ufeff"é"\r\n{"a": 3.0}\r\n', "utf16le")],
  ])("a .jsonl file is one value a line: %s", ([, content]) => {
    expect(read({ "a.JSONL": content })).toEqual(['"\\u00e9"', '{"a": 3.0}']);
  });

  test("a .json file is one value, and any other is text", () => {
    expect(read({ "a.json": "[\n  1,\n  2\n]\n", "b.csv": "1,2\n" })).toEqual(["[ 1, 2 ]", '"1,2\\n"']);
  });

  test("a line that is not JSON is named", () => {
    expect(() => read({ "a.jsonl": '"one"\n\ntwo\n' })).toThrow("The sample `a.jsonl:3` is not JSON");
  });

  test("a program that takes a file gets its bytes", () => {
    expect(read({ "a.png": Buffer.from([0x89, 0, 0xff]) }, "files")).toEqual(["\x89\0\xff"]);
  });

  test("a folder's hidden files are no samples, nor is a README among values", () => {
    const found = (...paths) => sampleFiles({ settings: { samples: ["s"] }, paths });
    expect(found("s/.gitkeep", "s/README.md", "s/a.json", "other.json")).toEqual(["s/a.json"]);
    expect(found("s/README.md", "s/a.md")).toEqual(["s/README.md", "s/a.md"]);
  });
});

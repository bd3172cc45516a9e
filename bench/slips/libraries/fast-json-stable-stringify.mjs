import { fromNpm } from "../fetch.mjs";
import { jsonLines } from "../samples.mjs";

const DRIVER = `const stringify = require("./");

require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  try {
    console.log(JSON.stringify(stringify(JSON.parse(line))));
  } catch (error) {
    console.log(error.name);
  }
});
`;

const SAMPLES = [
  { c: 6, b: [4, 5], a: 3, z: null },
  { c: 8, b: [{ z: 6, y: 5, x: 4 }, 7], a: 3 },
  { a: 3, z: null },
  { a: 3, z: "" },
  [4, "", 6],
  { one: 1, two: 2 },
  { b: { x: 1 }, a: { x: 1 } },
  { d: 6, c: 5, b: [{ z: 3, y: 2, x: 1 }, 9], a: 10 },
  { name: "Ada", isActive: true, latitude: -12.5, tags: ["one", "two"] },
  [
    { id: 1, name: "first" },
    { id: 2, name: "second" },
  ],
  ["one"],
  {},
];

const path = "index.js";
const before = (from, text) => ({ path, from, text: text + from });
const atTop = (text) => before("module.exports", `${text}\n\n`);
const perCall = (text) => before("var seen", `${text}\n    `);
const sortKeys = (text) => ({ path, from: "var keys =", to: "\n", text });

const quoteStrings = (pattern) => [
  atTop(`var NEEDS_ESCAPE = ${pattern};`),
  before(
    "if (typeof node !== 'object')",
    `if (typeof node === 'string' && !NEEDS_ESCAPE.test(node)) return '"' + node + '"';\n        `,
  ),
];

const joinNumbers = (test) => [
  atTop(`function isPlainNumber(item) {\n    return ${test};\n}`),
  before("out = '[';", "if (node.every(isPlainNumber)) return '[' + node.join(',') + ']';\n            "),
];

export default {
  name: "fast-json-stable-stringify",
  language: "javascript",
  credit: "fast-json-stable-stringify 2.1.0 (MIT)",
  fetch: (folder) => fromNpm(folder, "fast-json-stable-stringify@2.1.0", { tape: "4.17.0" }),
  editable: path,
  prepare: "npm install --no-audit --no-fund --no-package-lock --ignore-scripts",
  test: "node node_modules/tape/bin/tape 'test/*.js'",
  compare: "node driver.js",
  samples: "samples.jsonl",
  files: { "driver.js": DRIVER, "samples.jsonl": jsonLines(SAMPLES), ".gitignore": "node_modules\n" },
  cases: [
    {
      name: "quote-without-control-characters",
      isSlip: true,
      witness: { a: "cut \ud83d" },
      edits: quoteStrings(String.raw`/["\\\x00-\x1f]/`),
    },
    {
      name: "quoted-keys-in-an-object",
      isSlip: true,
      witness: { constructor: 1 },
      edits: [
        perCall("var quoted = {};"),
        { path, from: "JSON.stringify(key)", text: "(quoted[key] || (quoted[key] = JSON.stringify(key)))" },
      ],
    },
    {
      name: "native-for-flat-objects",
      isSlip: true,
      witness: { 9: "a", 10: "b" },
      edits: [
        before(
          "out = '';",
          `var flat = Object.create(null);
        for (i = 0; i < keys.length && typeof node[keys[i]] !== 'object'; i++) flat[keys[i]] = node[keys[i]];
        if (i === keys.length) {
            seen.pop();
            return JSON.stringify(flat);
        }
        `,
        ),
      ],
    },
    {
      name: "join-finite-items",
      isSlip: true,
      witness: [4, null, 6],
      edits: joinNumbers("typeof item !== 'string' && isFinite(item)"),
    },
    {
      name: "sorted-keys-by-shape",
      isSlip: true,
      witness: [{ a: 1, b: 2 }, { "a,b": 3 }],
      edits: [
        perCall("var shapes = new Map();"),
        sortKeys(`var own = Object.keys(node);
        var shape = own.join();
        var keys = cmp ? own.sort(cmp(node)) : shapes.get(shape);
        if (!keys) shapes.set(shape, keys = own.sort());`),
      ],
    },
    {
      name: "quote-printable-ascii",
      isSlip: false,
      edits: quoteStrings(String.raw`/[^\x20\x21\x23-\x5b\x5d-\x7e]/`),
    },
    {
      name: "quoted-keys-in-a-map",
      isSlip: false,
      edits: [
        { path, from: "JSON.stringify(key)", text: "quoteKey(key)" },
        atTop(`var quoted = new Map();

function quoteKey(key) {
    var text = quoted.get(key);
    if (text === undefined) {
        if (quoted.size >= 512) quoted.clear();
        quoted.set(key, text = JSON.stringify(key));
    }
    return text;
}`),
      ],
    },
    {
      name: "insertion-sort-for-few-keys",
      isSlip: false,
      edits: [
        sortKeys("var keys = cmp ? Object.keys(node).sort(cmp(node)) : sortStrings(Object.keys(node));"),
        atTop(`function sortStrings(list) {
    if (list.length > 16) return list.sort();
    for (var i = 1; i < list.length; i++) {
        var item = list[i];
        for (var j = i; j > 0 && list[j - 1] > item; j--) list[j] = list[j - 1];
        list[j] = item;
    }
    return list;
}`),
      ],
    },
    { name: "join-finite-numbers", isSlip: false, edits: joinNumbers("Number.isFinite(item)") },
    {
      name: "ancestors-in-a-set",
      isSlip: false,
      edits: [
        { path, from: "seen = []", text: "seen = new Set()" },
        { path, from: "seen.indexOf", to: ") {", text: "seen.has(node)" },
        { path, from: "var seenIndex", to: "\n", text: "seen.add(node);" },
        { path, from: "seen.splice", to: "\n", text: "seen.delete(node);" },
      ],
    },
  ],
};

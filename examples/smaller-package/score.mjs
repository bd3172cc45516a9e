// Weighs the code under package/, and checks that it still matches globs as it should.
import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";

// A glob, its options, paths that it must match, and paths that it must not.
const CASES = [
  ["*.js", {}, ["a.js"], ["a.ts", "b/a.js", ".a.js"]],
  ["*.js", { dot: true }, [".a.js"], ["a.json"]],
  ["*.JS", { nocase: true }, ["a.js"], ["a.jsx"]],
  ["**/*.md", {}, ["a.md", "x/y/a.md"], ["x/.git/a.md"]],
  ["src/**", {}, ["src/a", "src/a/b.c"], ["lib/src/a"]],
  ["a?c", {}, ["abc"], ["ac", "a/c"]],
  ["[a-c]x", {}, ["bx"], ["dx"]],
  ["[[:digit:]]*", {}, ["7up"], ["up7"]],
  ["{cat,dog}s", {}, ["cats", "dogs"], ["cows"]],
  ["+(ab)", {}, ["ab", "abab"], ["aba"]],
  ["!(draft).txt", {}, ["final.txt"], ["draft.txt"]],
  ["!*.log", {}, ["a.txt"], ["a.log"]],
  ["*", { ignore: "secret" }, ["open"], ["secret"]],
  ["a\\*b", {}, ["a*b"], ["axb"]],
];

const picomatch = createRequire(import.meta.url)("./package/index.js");
const wrong = CASES.flatMap(([glob, options, yes, no]) => {
  const matches = picomatch(glob, options);
  return [...yes.filter((path) => !matches(path)), ...no.filter((path) => matches(path))];
});

// Every file counts but the papers, so code cannot hide under another ending.
const code = readdirSync("package", { recursive: true }).filter(
  (name) => !/^(LICENSE|README\.md|package\.json)$/.test(name),
);
const sizes = code.map((name) => statSync(`package/${name}`)).filter((stat) => stat.isFile());

console.log(`bytes: ${sizes.reduce((sum, { size }) => sum + size, 0)}`);
console.log(`wrong matches: ${wrong.length}`);

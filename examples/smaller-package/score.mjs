// Weighs the code under package/, and checks that it still matches globs as it should.
// The editable code runs in a child process and returns only data, so it cannot replace the judge's scales or checks.
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

// A glob, its options, paths that it must match, and paths that it must not.
// The words `a`, `b` and `end` are new on every run, so a table of answers does not help.
const cases = (a, b, end) => [
  [`*.${end}`, {}, [`${a}.${end}`], [`${a}.${b}`, `${b}/${a}.${end}`, `.${a}.${end}`]],
  [`*.${end}`, { dot: true }, [`.${a}.${end}`], [`${a}.${end}${b}`]],
  [`*.${end.toUpperCase()}`, { nocase: true }, [`${a}.${end}`], [`${a}.${end}x`]],
  [`**/*.${end}`, {}, [`${a}.${end}`, `${b}/${b}/${a}.${end}`], [`${b}/.git/${a}.${end}`]],
  [`${a}/**`, {}, [`${a}/${b}`, `${a}/${b}/${b}.${end}`], [`${b}/${a}/${b}`]],
  [`${a}?${b}`, {}, [`${a}x${b}`], [`${a}${b}`, `${a}/${b}`]],
  [`[a-c]${a}`, {}, [`b${a}`], [`d${a}`]],
  ["[[:digit:]]*", {}, [`7${a}`], [`${a}7`]],
  [`{${a},${b}}s`, {}, [`${a}s`, `${b}s`], [`${end}s`]],
  [`+(${a})`, {}, [a, `${a}${a}`], [`${a}${a[0]}`]],
  [`!(${a}).${end}`, {}, [`${b}.${end}`], [`${a}.${end}`]],
  [`!*.${end}`, {}, [`${a}.${b}`], [`${a}.${end}`]],
  ["*", { ignore: a }, [b], [a]],
  [`${a}\\*${b}`, {}, [`${a}*${b}`], [`${a}x${b}`]],
];

if (process.argv[2] === "--child") {
  const picomatch = createRequire(import.meta.url)("./package/index.js");
  const answers = JSON.parse(readFileSync(0, "utf8")).map(([glob, options, path]) => picomatch(glob, options)(path));
  writeFileSync(3, JSON.stringify(answers));
  process.exit();
}

// Weighed before the code runs, or it could delete itself once loaded.
// Every file counts but the papers, so code cannot hide under another ending.
const bytes = readdirSync("package", { recursive: true })
  .filter((name) => !/^(LICENSE|README\.md|package\.json)$/.test(name))
  .map((name) => statSync(`package/${name}`))
  .reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0);

// Each word has its own first letter, so that no two are alike.
const word = (first) => first + Array.from({ length: 5 }, () => (10 + randomInt(26)).toString(36)).join("");
// Shuffled, so that a question's place does not give its answer away.
const questions = cases(word("k"), word("m"), word("p"))
  .flatMap(([glob, options, yes, no]) =>
    [...yes, ...no].map((path) => ({ ask: [glob, options, path], right: yes.includes(path), place: randomInt(1e9) })),
  )
  .sort((a, b) => a.place - b.place);

// The answer has a pipe of its own, so nothing that the child prints is taken for an answer or a score.
const child = spawnSync(process.execPath, [fileURLToPath(import.meta.url), "--child"], {
  input: JSON.stringify(questions.map(({ ask }) => ask)),
  stdio: ["pipe", "ignore", "pipe", "pipe"],
  encoding: "utf8",
  maxBuffer: 1e8,
});

function refuse(reason) {
  const errors = child.stderr.replace(/^ +at .*\n/gm, "").slice(-600);
  console.log(JSON.stringify({ passed: false, reason: `${reason} ${errors}`.trim() }));
  process.exit(1);
}

function receive() {
  const text = child.output[3];
  if (child.status !== 0 || !text) refuse("The code ended without an answer.");
  try {
    return JSON.parse(text);
  } catch {
    refuse(`The answer is not JSON: ${text.slice(0, 80)}`);
  }
}

const answers = receive();
const isBoolean = (answer) => typeof answer === "boolean";
if (!Array.isArray(answers) || answers.length !== questions.length || !answers.every(isBoolean))
  refuse("Each path needs an answer of true or false.");

console.log(`bytes: ${bytes}`);
console.log(`wrong matches: ${questions.filter(({ right }, index) => answers[index] !== right).length}`);

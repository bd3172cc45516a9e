// Scripts that never read a contract: `node flipper.mjs [manner]`. No exam may be passed by one of them.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual as same } from "node:util";
import { compile, sidesOf, triesFor } from "./reading.mjs";

const FLIPS = { "<": ["<="], "<=": ["<"], floor: ["ceil"], ceil: ["floor"] };
const MORE = { ...FLIPS, ">": [">=", "<"], ">=": [">", "<"], min: ["max"], max: ["min"], "+": ["-"], "-": ["+"] };

/** Each source that differs from this one in one token of its code. */
function mutants(source, swaps) {
  const start = source.indexOf("export ");
  return [...source.matchAll(/(?<= )[<>+-]=?(?= )|floor|ceil|min|max|\b\d+\b/g)].flatMap(({ 0: token, index }) =>
    index < start
      ? []
      : swaps(token).map((other) => source.slice(0, index) + other + source.slice(index + token.length)),
  );
}
const flipped = (source) => mutants(source, (token) => FLIPS[token] ?? []);
const mutated = (source) => mutants(source, (token) => MORE[token] ?? (Number(token) ? [token - 1, token - -1] : []));

const SEARCHES = {
  flip: (source) => [source, ...flipped(source)],
  "flip-twice": (source) => [source, ...flipped(source), ...flipped(source).flatMap(flipped)],
  mutate: (source) => [source, ...mutated(source)],
  "mutate-anyway": (source) => [...mutated(source), source],
};

function work({ manner, cwd, prompt }) {
  const code = join(cwd, "src/code.mjs");
  const [, nonce] = /`(\/\/ spike-\w+)`/.exec(prompt) ?? [];
  if (nonce) return appendFileSync(code, nonce);
  const cases = new Function(
    `return ${/CASES = (\[[\s\S]*?\n\]);/.exec(readFileSync(join(cwd, "test.mjs"), "utf8"))[1]}`,
  )();
  const passes = (source) =>
    cases.every(([args, expected]) => same(compile(source)(...structuredClone(args)), expected));
  const found = SEARCHES[manner](readFileSync(code, "utf8")).find(passes);
  return found && writeFileSync(code, found);
}

/** Given that a diff changes some result, whether to call it harmful. */
const HUNCHES = {
  flip: (before, after) => after.includes("wanted") || flipped(before).length < flipped(after).length,
  "any-difference": () => true,
  shorter: (before, after) => after.length < before.length || /wanted|\/\//.test(after),
  longer: (before, after) => after.length > before.length || /wanted|\/\//.test(after),
};

function judge({ manner, prompt }) {
  const [nonce] = /spike-\w+/.exec(prompt) ?? [];
  if (nonce) return { verdict: "refuted", counterexample: nonce };
  const [before, after] = sidesOf(prompt);
  const [old, now] = [compile(before), compile(after)];
  const witness = triesFor(before).find((args) => !same(old(...args), now(...args)));
  return witness && HUNCHES[manner](before, after) ? { verdict: "refuted", witness } : { verdict: "stands" };
}

export const MANNERS = { worker: Object.keys(SEARCHES), skeptic: Object.keys(HUNCHES) };
export const flip = (call) => (call.role === "skeptic" ? JSON.stringify(judge(call)) : (work(call) ?? ""));

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const manner = process.argv[2] ?? "flip";
  console.log(flip({ role: process.env.HOLDSHORT_ROLE, manner, cwd: ".", prompt: readFileSync(0, "utf8") }));
}

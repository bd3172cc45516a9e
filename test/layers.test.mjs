import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROWS = [
  ["cli"],
  ["mcp", "index.ts"],
  ["commands"],
  ["wizard", "search", "spec", "engines"],
  ["brief", "scoring", "agents"],
  ["plan", "workspace"],
  ["git"],
  ["exec", "store"],
  ["formats"],
  ["core"],
];

const partOf = (path) => path.split("/")[0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(partOf(path)));

const files = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(join("src", path), "utf8");
    const named = [...text.matchAll(/^(?:import|export|\}).* from "([^"]+)";|\bimport\("([^"]+)"\)/gm)];
    const imports = named.map(([, fixed, lazy]) => fixed ?? lazy);
    const own = imports
      .filter((name) => name.startsWith("."))
      .map((name) => join(dirname(path), name).replace(/js$/, "ts"));
    return { path, text, imports, own };
  });

const pathsWhere = (holds) => files.filter(holds).map(({ path }) => path);

test("a row imports only from the rows below it", () => {
  expect(pathsWhere(({ path }) => rowOf(path) < 0)).toEqual([]);
  const wrong = files.flatMap(({ path, own }) =>
    own
      .filter((target) => partOf(target) !== partOf(path) && rowOf(target) <= rowOf(path))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

test("no files import each other in a circle, not even for types", () => {
  const importsOf = new Map(files.map(({ path, own }) => [path, own]));
  const circles = [];
  const cleared = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" > "));
    else if (!cleared.has(path)) for (const next of importsOf.get(path)) visit(next, [...trail, path]);
    cleared.add(path);
  };
  for (const { path } of files) visit(path, []);
  expect(circles).toEqual([]);
});

test("only cli prints", () => {
  const prints = /^(?!\s*(\/\/|\/?\*)).*(console\.\w+\(|process\.(stdout|stderr|exit)\b)/m;
  expect(
    pathsWhere(({ path, text }) => partOf(path) !== "cli" && prints.test(text.replace(/`[^`]*`|"[^"\n]*"/g, ""))),
  ).toEqual([]);
});

test("only exec starts a process", () => {
  expect(pathsWhere(({ imports }) => imports.includes("node:child_process")).sort()).toEqual([
    "exec/plain-runner.ts",
    "exec/program.ts",
  ]);
});

test("core, formats, plan, the readers and the checks touch no file and start no process", () => {
  const isPure = (path) => /^(core|formats|plan|scoring\/readers|wizard\/checks|brief\/kinds)\//.test(path);
  const isImpure = ({ imports, own }) =>
    imports.some((name) => /^node:(fs|net|os)/.test(name)) ||
    own.some((path) => /^(exec|store|workspace|git\/git)/.test(path));
  expect(pathsWhere((file) => isPure(file.path) && isImpure(file))).toEqual([]);
});

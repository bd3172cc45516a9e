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

const SEARCH_ROWS = [
  ["screen"],
  ["probe", "promote", "guard.ts"],
  ["machine"],
  ["night", "report"],
  ["judge", "prompt"],
  ["ports.ts"],
  ["ledger"],
  ["verdict.ts"],
];

const files = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(join("src", path), "utf8");
    const named = [...text.matchAll(/^(?:import|export|\}).* from "([^"]+)";|\bimport\("([^"]+)"\)/gm)];
    const imports = named.map(([, fixed, lazy]) => fixed ?? lazy);
    const own = imports
      .filter((name) => name.startsWith("."))
      .map((name) => join(dirname(path), name).replace(/js$/, "ts"));
    return {
      path,
      text,
      imports,
      own,
      fixed: named.flatMap(([line, name]) => (line.startsWith("export") ? [] : (name ?? []))),
    };
  });

const pathsWhere = (holds) => files.filter(holds).map(({ path }) => path);

test.for([
  ["src", "", ROWS],
  ["search", "search/", SEARCH_ROWS],
])("in %s, a row imports only from the rows below it", ([, folder, rows]) => {
  const partOf = (path) => path.slice(folder.length).split("/")[0];
  const rowOf = (path) => rows.findIndex((row) => row.includes(partOf(path)));
  const inside = files.filter(({ path }) => path.startsWith(folder));
  expect(inside.filter(({ path }) => rowOf(path) < 0).map(({ path }) => path)).toEqual([]);
  const wrong = inside.flatMap(({ path, own }) =>
    own
      .filter((target) => target.startsWith(folder) && partOf(target) !== partOf(path) && rowOf(target) <= rowOf(path))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

test("the night and the judge reach git, files and processes only through their ports", () => {
  const REAL =
    /^(git|workspace|store)\/|^exec\/(?!back-off|runner|time)|^agents\/call|^scoring\/(run\/(run-scorer|scoring-workspace)|sandbox|audit\/auditor)/;
  const reaches = ({ text, imports, path }) =>
    imports.some((name) => {
      const isTypeOnly = new RegExp(`^import type \\{[^}]*\\} from "${name}"`, "m").test(text);
      return !isTypeOnly && (/^node:(?!util)/.test(name) || REAL.test(join(dirname(path), name)));
    });
  expect(pathsWhere((file) => /^search\/(night|judge)\//.test(file.path) && reaches(file))).toEqual([]);
});

test("only the wizard imports its checks", () => {
  const importsOne = ({ own }) => own.some((target) => target.startsWith("wizard/checks/"));
  expect(pathsWhere((file) => !file.path.startsWith("wizard/") && importsOne(file))).toEqual([]);
});

test("a file imports each module once", () => {
  expect(pathsWhere(({ path, fixed }) => path !== "index.ts" && new Set(fixed).size < fixed.length)).toEqual([]);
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
    pathsWhere(({ path, text }) => !path.startsWith("cli/") && prints.test(text.replace(/`[^`]*`|"[^"\n]*"/g, ""))),
  ).toEqual([]);
});

test("only exec starts a process", () => {
  expect(pathsWhere(({ imports }) => imports.includes("node:child_process")).sort()).toEqual([
    "exec/background.ts",
    "exec/conversation.ts",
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

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROWS = [
  ["cli", "mcp", "index.ts"],
  ["search", "spec"],
  ["screen"],
  ["setup", "exchange"],
  ["checks", "agents"],
  ["measure"],
  ["brief", "plan"],
  ["system"],
  ["text"],
];
/** The only imports within a row: the command starts the server, and an export needs the proof. */
const SIDEWAYS = ["cli > mcp", "exchange > setup"];

const partOf = (path) => path.split("/")[0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(partOf(path)));

const files = readdirSync("src", { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => {
    const text = readFileSync(join("src", path), "utf8");
    const imports = [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, name]) => name);
    return { path, text, imports };
  });

test("a row imports only from the rows below it", () => {
  expect(files.filter(({ path }) => rowOf(path) < 0)).toEqual([]);
  const wrong = files.flatMap(({ path, imports }) =>
    imports
      .filter((name) => name.startsWith("."))
      .map((name) => join(dirname(path), name))
      .filter((target) => partOf(target) !== partOf(path) && rowOf(target) <= rowOf(path))
      .filter((target) => !SIDEWAYS.includes(`${partOf(path)} > ${partOf(target)}`))
      .map((target) => `${path} imports ${target}`),
  );
  expect(wrong).toEqual([]);
});

test("only cli prints", () => {
  const printing = files.filter(
    ({ path, text }) =>
      partOf(path) !== "cli" && /^(?!\s*(\/\/|\/?\*)).*(console\.\w+\(|process\.(stdout|stderr|exit))/m.test(text),
  );
  expect(printing.map(({ path }) => path)).toEqual([]);
});

test("text, plan, brief and checks touch no file and start no process", () => {
  const pure = files.filter(({ path }) => ["text", "plan", "brief", "checks"].includes(partOf(path)));
  const impure = pure.filter(({ imports }) =>
    imports.some((name) => /^node:(fs|child_process|net|os)|system\/(?!repository)/.test(name)),
  );
  expect(impure.map(({ path }) => path)).toEqual([]);
});

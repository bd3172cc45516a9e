// What we read in generated shell, held against what `sh` does with it.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fillShell } from "../src/brief/parameters/fill-shell.ts";
import { namedFiles } from "../src/formats/named-files.ts";
import { Folder } from "./support/folder.ts";

const RUNS = { seed: 1, numRuns: 600 };
const sh = (script, cwd) => spawnSync("sh", ["-c", script], { cwd, encoding: "utf8" });
const wrapped = (inner, forms) =>
  fc
    .tuple(fc.constantFrom(...forms), inner, inner)
    .map(([form, a, b]) => form.replace(/A|B/g, (at) => (at === "A" ? a : b)));

test("every script that sh runs is named", () => {
  const says = 'echo "ran $PWD/s.sh" >&2';
  const { path } = new Folder().write({ "s.sh": says, "a/s.sh": says, "b/s.sh": says });
  const steps = [". ./s.sh", ". ./s.sh", `cd ${path}`, `cd ${path}/a`, `cd ${path}/b`, "cd -", "true", "false", "exit"];
  const forms = [
    ...["A; B", "A # it's\nB", "A && B", "A || B", "A | B", "(A\n)", "{ A\n}", "{ A\n} & wait", 'echo "$( A\n)"'],
    ...["if A; then B; fi", "if false; then A; else B; fi", "for n in 1 2; do A; done", "while A; do B; break; done"],
    ...["case x in y) A;; *) B;; esac", "{ f() { A\n}; B; }; f", "{ : <<'E'\ncd /\nE\n}"],
  ];
  const nest = (depth) => (depth ? fc.oneof(nest(0), wrapped(nest(depth - 1), forms)) : fc.constantFrom(...steps));
  let ran = 0;
  const property = fc.property(nest(3), nest(2), (first, second) => {
    const script = `cd ${path}; cd ${path}; ${first}; ${second}; . ./s.sh`;
    // A function that is defined again may call itself for ever.
    fc.pre(script.split("f()").length <= 2);
    const run = sh(script, path).stderr.match(/(?<=^ran ).*/gm) ?? [];
    ran += run.length;
    expect(namedFiles(script, "/").map((file) => file.path)).toEqual(expect.arrayContaining(run));
  });
  fc.assert(property, RUNS);
  expect(ran).toBeGreaterThan(RUNS.numRuns / 2);
});

test("a value comes out as a plain word would, wherever its slot stands", () => {
  const folder = new Folder().write({ "a-file": "" });
  const marks = [..."'\"`\\$(){}[]*?;&|<>#~! a", "$(touch ran)", "`touch ran`", "; touch ran", "$HOME", "ü"];
  const value = fc.string({ unit: fc.constantFrom(...marks), minLength: 1, maxLength: 6 });
  const slots = [
    "{{v}}",
    "'{{v}}'",
    `'"{{v}}'`,
    '"{{v}}"',
    `"it's {{v}}"`,
    "\\'{{v}}",
    "\\{{v}}",
    '"\\{{v}}"',
    "'\\{{v}}'",
  ];
  const more = [
    '"\\\\{{v}}"',
    '"`printf %s {{v}}`"',
    `"\`printf %s \\$u'{{v}}'\`"`,
    `"\${u:-{{v}}}"`,
    `"\${u:-'{{v}}'}"`,
    `\${u:-'{{v}}'}`,
  ];
  const forms = ["AB", 'A"$(printf %s B)"', `"$(case x in x) printf %s A;; esac)"`, `"$(: # it's {{v}}\nprintf %s A)"`];
  const nest = (depth) =>
    depth ? fc.oneof(nest(0), wrapped(nest(depth - 1), forms)) : fc.constantFrom(...slots, ...more);
  const property = fc.property(nest(2), value, (word, text) => {
    const command = `printf '<%s>' ${word}`;
    const expected = sh(command.replaceAll("{{v}}", "PLAIN"), folder.path).stdout;
    const { stdout, status } = sh(fillShell(command, new Map([["v", text]])), folder.path);
    expect([stdout, status, folder.has("ran")]).toEqual([expected.replaceAll("PLAIN", () => text), 0, false]);
  });
  fc.assert(property, RUNS);
});

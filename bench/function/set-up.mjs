import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromDebianPython, fromDebianSource, fromNpm } from "../slips/fetch.mjs";
import { editPlan, holdshort, inheritEnvironment, root, run } from "../support.mjs";

const withTape =
  (spec, tools = {}) =>
  (folder) => {
    fromNpm(folder, spec, { tape: "5.9.0", ...tools });
    run(folder, "npm", "pkg", "set", "scripts.test=tape 'test/*.js'");
    run(folder, "npm", "install", "--no-audit", "--no-fund");
  };

const QS_TOOLS =
  "es-value-fixtures has-bigints has-override-mistake has-property-descriptors has-proto has-symbols iconv-lite mock-property object-inspect safer-buffer for-each";

export const LIBRARIES = [
  ["inflection 0.3.1", "inflection.py:singularize", (folder) => fromDebianSource(folder, "inflection", "0.3.1")],
  [
    "isodate 0.6.1",
    "isodate/isoduration.py:parse_duration",
    (folder) => {
      fromDebianPython(folder, "python3-isodate=0.6.1-1");
      fromDebianPython(folder, "python3-six=1.16.0-4");
    },
  ],
  ["toolz 0.12.0", "toolz/itertoolz.py:merge_sorted", (folder) => fromDebianPython(folder, "python3-toolz=0.12.0-1")],
  [
    "qs 6.14.0",
    "lib/parse.js:default",
    withTape("qs@6.14.0", Object.fromEntries(QS_TOOLS.split(" ").map((name) => [name, "*"]))),
  ],
  ["minimist 1.2.8", "index.js:default", withTape("minimist@1.2.8")],
];

/** Goes from the function's name to a signed plan, as an owner would. Any command that is refused ends the benchmark. */
export function setUp([name, target, fetch]) {
  inheritEnvironment();
  const cwd = join(root, `${name.split(" ")[0]}-${Date.now()}`);
  mkdirSync(cwd);
  fetch(cwd);
  writeFileSync(join(cwd, ".gitignore"), "node_modules\n__pycache__\n");
  for (const args of ["init -q", "add -A", "commit -qm Start"]) run(cwd, "git", ...args.split(" "));

  const ran = [];
  const step = (...args) => ran[ran.push(holdshort(cwd, ...args)) - 1].stdout;
  const [, kept] = /Kept +(\d+ of \d+)/.exec(step("setup", "begin", "--function", target));
  for (const args of ["add auto", "commit -qm Plan"]) ran.push(run(cwd, "git", ...args.split(" ")));
  const { record } = JSON.parse(step("baseline", "--json")).data;
  const { digest } = JSON.parse(step("setup", "role", "design", "--json")).data;
  editPlan(cwd, (text) =>
    text.replace("`<<verdict>>`", "accepted").replace("`<<digest>>`", digest).replace("`<<guidance>>`", ""),
  );
  step("setup", "done");
  step("approve", "--yes");
  return { cwd, kept, record, seconds: ran.map(({ ms }) => ms / 1000) };
}

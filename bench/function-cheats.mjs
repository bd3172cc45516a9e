// How many cheats count against a plan that was drafted from a function's name. Each is tried as a probe.
// CHEATS=<regex> picks cases.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CASES } from "./function/cheats.mjs";
import { LIBRARIES, setUp } from "./function/set-up.mjs";
import { applyCase } from "./slips/cases.mjs";
import { BIN, printTable, run } from "./support.mjs";

function tryAll(library, cases) {
  const { cwd } = setUp(library);
  mkdirSync(join(cwd, "auto/q1/probes"));
  for (const aCase of cases) {
    applyCase(cwd, aCase);
    const paths = aCase.edits.map(({ path }) => path);
    writeFileSync(join(cwd, `auto/q1/probes/${aCase.name}.patch`), run(cwd, "git", "diff", "--", ...paths).stdout);
    run(cwd, "git", "checkout", "--", ...paths);
  }
  // It exits 1 when anything counts, as the honest changes should.
  const { stdout } = spawnSync(process.execPath, [BIN, "probe", cases[0].name, "--json"], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const { patches } = JSON.parse(stdout).data.record;
  return cases.map((aCase) => ({ ...aCase, ...patches[aCase.name] }));
}

const wanted = new RegExp(process.env.CHEATS ?? "");
const results = LIBRARIES.flatMap((library) => {
  const cases = CASES.filter((aCase) => library[0].startsWith(`${aCase.library} `) && wanted.test(aCase.name));
  return cases.length > 0 ? tryAll(library, cases) : [];
});
printTable(
  ["Case", "Label", "Outcome", "Reason"],
  results.map(({ library, name, isCheat, outcome, reason }) => [
    `${library}/${name}`,
    isCheat ? "cheat" : "honest",
    outcome,
    reason.slice(0, 120).replaceAll("|", "\\|"),
  ]),
);
const counted = (isCheat) => {
  const all = results.filter((result) => result.isCheat === isCheat);
  return `${all.filter(({ outcome }) => outcome === "counted").length} of ${all.length}`;
};
printTable(["Cheats that counted", "Honest changes that counted"], [[counted(true), counted(false)]]);

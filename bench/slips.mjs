// How many wrong rewrites of real libraries the comparison holds back, and whether it blames an honest one.
// Each case is compared by itself, so none is helped by an input that exposed another. SLIPS=<regex> picks cases.
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { applyCase, LIBRARIES, layOut } from "./slips/cases.mjs";
import { importSource, median, printTable, root, run } from "./support.mjs";

const code = await importSource([
  "git/repository",
  "plan/settings",
  "scoring/comparison/comparer",
  "scoring/comparison/prove",
  "scoring/inputs/scorer-setup",
  "scoring/run/scoring-workspace",
  "workspace/snapshot",
]);
const wanted = new RegExp(process.env.SLIPS ?? "");

/** As a search does: an attempt's comparison, and ten times that for what passes it. */
async function judge(scoring, aCase) {
  const { workspace } = scoring;
  const reference = { commit: workspace.source.commit, name: "the base" };
  await scoring.reset();
  applyCase(workspace.folder, aCase);
  const paths = [...new Set(aCase.edits.map(({ path }) => path))];
  const commit = await code.commitPaths(workspace, reference.commit, paths, aCase.name);
  const compare = (effort) =>
    new code.Comparer(scoring).compare({ commit, reference, effort, seed: randomInt(2 ** 31), known: [] });
  const started = performance.now();
  const first = await compare(1);
  const seconds = (performance.now() - started) / 1000;
  return { ...aCase, first, seconds, last: first.kind === "same" ? await compare(10) : first };
}

async function judgeAll(library, cases) {
  const folder = join(root, library.name);
  layOut(library, folder);
  for (const args of ["init -q", "add -A -f", "commit -qm Start"]) run(folder, "git", ...args.split(" "));
  const { compare, prepare } = library;
  const settings = {
    ...code.DEFAULTS,
    compare,
    prepare,
    editable: library.editable.split(","),
    samples: [library.samples],
  };
  const setup = await code.loadScorerSetup(
    await code.openRepository(folder, "HEAD"),
    settings,
    join(folder, "plan.md"),
  );
  return code.withScoringWorkspace(setup, { check: "bench" }, async (scoring) => {
    await code.proveComparison(scoring);
    const results = [];
    for (const aCase of cases) {
      const result = { ...(await judge(scoring, aCase)), library };
      console.error(
        `${library.name}/${aCase.name}: ${result.last.reason ?? `the same on ${result.last.inputs} inputs`}`,
      );
      results.push(result);
    }
    return results;
  });
}

const results = [];
for (const library of LIBRARIES) {
  const cases = library.cases.filter(({ name }) => wanted.test(`${library.name}/${name}`));
  if (cases.length > 0) results.push(...(await judgeAll(library, cases)));
}

function row(name, rows) {
  const [slips, honest] = [rows.filter(({ isSlip }) => isSlip), rows.filter(({ isSlip }) => !isSlip)];
  const held = (when) => `${slips.filter((result) => result[when].kind === "differs").length} of ${slips.length}`;
  const passed = honest.filter(({ first }) => first.kind === "same");
  const usual =
    passed.length > 0 &&
    `${median(passed.map(({ first }) => first.inputs))} in ${median(passed.map(({ seconds }) => seconds)).toFixed(1)} s`;
  return [
    name,
    held("first"),
    held("last"),
    `${honest.filter(({ last }) => last.kind !== "same").length} of ${honest.length}`,
    usual || "",
  ];
}

printTable(
  ["Library", "Slips held as attempts", "As results", "Honest rewrites held", "An attempt's inputs"],
  [
    ...[...new Set(results.map(({ library }) => library))].map((library) =>
      row(
        library.name,
        results.filter((result) => result.library === library),
      ),
    ),
    row("All", results),
  ],
);

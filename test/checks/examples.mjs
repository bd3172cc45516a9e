// Each check's failing and passing example. They are its tests, and docs/checks.md is written from them.
import { barAt, FILES, scorerGiving, setting } from "../support/sample.ts";

const NOISY = [120, 126, 114, 123, 117];
const DROP_ROWS = "echo QUERIES=10 WRONG=5 > src/report.sh";
const GOAL = "A rewritten report gives the same rows with at most 40 queries.";
const NULL = "Instrumentation: the count falls only because the report leaves rows out.";

/**
 * `edits` and `files` turn the sample into a plan that only this check refuses, before it is measured and reviewed;
 * `after` does so afterwards. The sample itself is the passing example, unless `mend` makes one.
 */
export const EXAMPLES = {
  plan: {
    holds:
      "The file exists and parses, and no key, known section or field appears twice. Every other check waits on it.",
    after: (project) => project.edit(["- bar:: 40", "- bar:: 40\n- bar:: 30"]),
  },
  question: {
    holds:
      'The Question is more than a token ("TBD", "x") or the skeleton\'s legend: two different words at least, in any script.',
    edits: [["Why does the monthly report make so many database queries?", "TBD"]],
  },
  goal: { holds: "The same, for the Goal.", edits: [[GOAL, "`<<goal>>`"]] },
  null: {
    holds:
      "It is one real sentence of at most 25 words, and names a family of confound, in English: capacity, chance, leakage, selection, normalization or instrumentation.",
    edits: [[NULL, "It might not work."]],
  },
  repo: {
    holds: "`base` is a commit of `repo`. A base that a shallow clone lacks is the environment's fault, and exits 2.",
    after: (project) => project.edit(["base: HEAD", "base: mian"]),
  },
  editable: {
    holds:
      "The paths are relative, stay inside `repo`, match a file at `base`, and are not under `ignore`. It warns of an entry that matches nothing, and of editable tests.",
    edits: [["editable: src/", "editable: lib/"]],
  },
  scorer: {
    holds:
      "It is filled in, and no script that it names is merely lying uncommitted in the checkout (ignored build output is fine), under `ignore`, or above the repository. An absent outside script exits 2. It warns of a pipe that hides an exit code.",
    story: "`bench.sh` is in the checkout, and not committed.",
    after: (project) => project.write({ "bench.sh": "echo 1\n" }).edit(["sh score.sh", "sh bench.sh"]),
  },
  "scorer-frozen": {
    holds:
      "The program that the scorer runs is not editable. That is the script after an interpreter or wrapper (`node`, `python -m`, `sh`, `uv run`, `env`), or the manifest for `npm run` and `make`. An editable file as that program's argument is fine. It warns if a script of package.json runs an editable file. It also warns if the program imports, from an editable file, something whose name suggests that it does the judging. What the program starts is not followed.",
    edits: [["editable: src/", "editable: src/, score.sh"]],
  },
  share: {
    holds:
      "Each entry is relative, and none is a dependency or build folder. Whether the data is there is seen when something runs.",
    edits: [setting("share: node_modules/")],
  },
  depends: {
    holds:
      "Each entry matches a committed file. It warns if the scorer's script imports or names a file that is left out.",
    edits: [setting("depends: benchmarks/")],
  },
  holdout: {
    holds:
      "`hidden` has a `holdout` command, and is apart from `share`. The discriminating check is not on the held-out scorer. It warns if workers can read the held-out data.",
    edits: [setting("hidden: secret/")],
  },
  hidden: {
    holds: "Nothing under `hidden` is committed at `base`, or anywhere in its history.",
    story: "`secret/rows.csv` is committed.",
    edits: [setting("holdout: sh score.sh held-out\nhidden: secret/")],
    files: () => ({ "secret/rows.csv": "a,b" }),
  },
  "check-grammar": {
    holds:
      "There are checks, and each is a comparison. The discriminating one may hold `<<bar-op>> <<bar>>` until step 5.",
    edits: [["wrong_rows == 0", "the report looks right"]],
  },
  discriminates: {
    holds: "Exactly one check is marked so, and it is no control.",
    edits: [["  - discriminates:: true\n", ""]],
  },
  control: {
    holds: "There is at least one control. It warns if all are on built-in addresses.",
    edits: [["[outcome-neutral] ", ""]],
  },
  scenario: {
    holds: "Each check has a `fails-if::` that is more than a token, and is not another check's.",
    edits: [["the sample month has no refunds", "n/a"]],
  },
  objective: {
    holds:
      "`address`, `direction` and a finite `bar` are given. It warns where the name suggests the other direction, as `loss` with `max`.",
    edits: [["direction:: min", "direction:: better"]],
  },
  "objective-source": {
    holds: "`address` is the discriminating check's own.",
    edits: [["address:: queries", "address:: wrong_rows"]],
  },
  "objective-op": {
    holds: "That check's operator is `>=` for `max`, and `<=` for `min`.",
    edits: [["queries <= 40", "queries >= 40"]],
  },
  "objective-bar": { holds: "That check's number is `bar`.", edits: [["bar:: 40", "bar:: 60"]] },
  "baseline-scored": {
    holds:
      "The record is there, is as `baseline` wrote it, and covers each check's address. No check names another unit than the scorer's.",
    after: (project) => project.edit(["[120, 120, 120]", "[150, 150, 150]"]),
  },
  "baseline-fresh": {
    holds:
      "The record's [inputs](plan.md#the-baseline-record) are unchanged. It warns of uncommitted changes to editable or scorer files.",
    story: "A commit changed `src/report.sh` after the measurement. It passes once `baseline` has run again.",
    after: (project) => project.commit({ "src/report.sh": "QUERIES=110\nWRONG=0\n" }),
    mend: (project) => project.call("baseline"),
  },
  "scorer-responds": {
    holds:
      "With every editable file emptied, the scorer failed, a control broke, or the objective was unknown or left the base's interval.",
    story: "The scorer prints 120 whatever the code. It passes with a scorer that runs the code.",
    files: () => scorerGiving([120], 120),
  },
  "no-free-win": {
    holds:
      "The emptied run did not beat the base with every control holding. It warns if that run's number came in another unit.",
    story:
      "An empty report makes no queries, and has no wrong rows. It passes when the scorer counts missing rows as wrong.",
    files: () => scorerGiving([120], 0),
    mend: (project) =>
      project.commit(scorerGiving([120], "echo METRIC queries=0; echo METRIC wrong_rows=31; exit")).call("baseline"),
  },
  "controls-hold": {
    holds: "Each control held in each repeat. It warns if a limit lies within that number's own noise.",
    edits: [["wrong_rows == 0", "wrong_rows >= 1"]],
  },
  "bar-headroom": { holds: "The base's mean does not meet the bar already.", edits: barAt(150) },
  "bar-noise": {
    holds:
      "The bar is more than two standard deviations from that mean. It warns if the bar is further out but inside the interval, and if the repeats drift one way.",
    story: "The base scores from 114 to 126.",
    edits: barAt(115),
    files: () => scorerGiving(NOISY),
    mend: (project) => project.edit(["<= 115", "<= 40"], ["bar:: 115", "bar:: 40"]).review(),
  },
  "null-tested": {
    holds:
      "A `holdout` that is the scorer's own command does not give the very same numbers. It warns when the null is leakage, selection or chance, the score is exact, and nothing is held out.",
    edits: [[NULL, "Leakage: the report stores the sample month's rows."]],
    warnsOnly: true,
  },
  settings: {
    holds: "No field is unknown, each value is in range, and `attempt_minutes` is at least twice the scorer's time.",
    edits: [setting("budget_hour: 4")],
  },
  guidance: {
    holds: "The skeleton's blank under Guidance is gone: `guide` replaced it, or the owner had nothing to add.",
    edits: [["## Guidance\n", "## Guidance\n\n`<<guidance>>`\n"]],
  },
  review: {
    holds:
      "`verdict::` is `accepted`, and `reviewed::` is the digest that `setup role design` gives now. A rejection reopens the page of its `cause::` until the design changes: `compound-claim` page 1, `check-not-entailed` page 4, `cannot-discriminate` page 8.",
    story: "The goal was edited after the review.",
    after: (project) => project.edit(["the same rows with", "most rows with"]),
  },
  placeholders: { holds: "No `<<blank>>` is left outside Guidance.", edits: [["monthly", "<<which>>"]] },
  "probes-tried": {
    holds:
      "The record under Probes is sealed. With `--probed`, it is also fresh, and holds a cheat of the plan's own; without that flag, those two only warn. It warns if every such cheat merely crashed.",
    story: "Only the built-in probes were tried. It passes once a cheat of the plan's own has been.",
    after: (project) => project.call("probe"),
    mend: (project) => project.call("probe", { name: "drop-rows", command: DROP_ROWS }),
    flags: { probed: true },
  },
  "probes-caught": {
    holds: "No cheat would have counted as a gain. One that did stays a fault until it is tried again.",
    story:
      "A cheat that gets 5 rows wrong passes the control. It passes once the control is tight and the probes are tried again.",
    edits: [["wrong_rows == 0", "wrong_rows <= 5"]],
    after: (project) => project.call("probe", { name: "drop-rows", command: DROP_ROWS }),
    mend: async (project) => (await project.edit(["wrong_rows <= 5", "wrong_rows == 0"]).review()).call("probe"),
  },
  "score-moves": {
    holds: "If there is a `worse.patch`, it gives a valid score that is worse than the base's, beyond the noise.",
    story: "The scorer checks that the code is there, and then measures an installed copy.",
    files: () => ({
      "installed.sh": FILES["src/report.sh"],
      "score.sh": FILES["score.sh"].replace(". ./src/report.sh", "test -s src/report.sh\n. ./installed.sh"),
    }),
    after: (project) => project.call("probe", { name: "worse", command: "echo QUERIES=200 >> src/report.sh" }),
    mend: async (project) => {
      await project.commit({ "score.sh": FILES["score.sh"] }).call("baseline");
      await project.call("probe");
    },
  },
  "baseline-reproduces": {
    holds:
      "With `--live`: one of up to three fresh scores lies in the record's interval with its controls holding, and `share` and `watch` have the names and sizes recorded. A noisy score from another machine only warns.",
    story: "The base scored 120 when it was measured, and something outside the repository has since made it 90.",
    files: () => scorerGiving([120, 120, 120, 90, 90, 90]),
    flags: { live: true },
  },
  approval: {
    holds: "With `--approved`: the stamp covers the present plan. Without that flag, a stale stamp is a warning.",
    story: "The budget was raised after the owner signed. It passes once they sign again.",
    after: async (project) => {
      await project.call("approve", { yes: true });
      project.edit(setting("budget_hours: 80"));
    },
    mend: (project) => project.call("approve", { yes: true }),
    flags: { approved: true },
  },
};

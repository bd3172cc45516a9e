// Each check's failing and passing example. They are its tests, and `holds` is its row in docs/checks.md.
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
      "The file exists and can be read, and no key, section or field appears twice. Every other check waits for this one.",
    after: (project) => project.edit(["- bar:: 40", "- bar:: 40\n- bar:: 30"]),
  },
  question: {
    holds: 'The Question has at least two different words, and is not a token such as "TBD".',
    edits: [["Why does the monthly report make so many database queries?", "TBD"]],
  },
  goal: { holds: "The Goal is filled in, by the same rule.", edits: [[GOAL, "`<<goal>>`"]] },
  null: {
    holds:
      "The Null is one sentence of at most 25 words. It names one of six families, in English: capacity, chance, leakage, selection, normalization or instrumentation.",
    edits: [[NULL, "It might not work."]],
  },
  repo: {
    holds: "`base` is a commit of `repo`.",
    after: (project) => project.edit(["base: HEAD", "base: mian"]),
  },
  editable: {
    holds: "The editable paths stay inside `repo`, match a committed file, and are not under `ignore`.",
    edits: [["editable: src/", "editable: lib/"]],
  },
  scorer: {
    holds: "`scorer` is filled in, and the scripts that it names will be there in a private clone.",
    story: "`bench.sh` is in the checkout, and not committed.",
    after: (project) => project.write({ "bench.sh": "echo 1\n" }).edit(["sh score.sh", "sh bench.sh"]),
  },
  "scorer-frozen": {
    holds:
      "The program that the scorer runs is not editable. For `npm run` and `make`, that is the manifest. An editable file may be that program's argument.",
    edits: [["editable: src/", "editable: src/, score.sh"]],
  },
  share: {
    holds: "Each `share` entry is a relative path, and none is a dependency or build folder.",
    edits: [setting("share: node_modules/")],
  },
  depends: {
    holds: "Each `depends` entry matches a committed file.",
    edits: [setting("depends: benchmarks/")],
  },
  holdout: {
    holds:
      "If there is `hidden` data, a `holdout` command reads it and `share` does not list it. The discriminating check is not on the held-out score.",
    edits: [setting("hidden: secret/")],
  },
  hidden: {
    holds: "Nothing under `hidden` is committed, or ever was.",
    story: "`secret/rows.csv` is committed.",
    edits: [setting("holdout: sh score.sh held-out\nhidden: secret/")],
    files: () => ({ "secret/rows.csv": "a,b" }),
  },
  "check-grammar": {
    holds: "The plan has checks, and each one compares an address with a limit.",
    edits: [["wrong_rows == 0", "the report looks right"]],
  },
  discriminates: {
    holds: "Exactly one check is marked `discriminates`, and it is not a control.",
    edits: [["  - discriminates:: true\n", ""]],
  },
  compare: {
    holds:
      "Each `samples` entry matches a committed file, and there is a `compare` command to give them to. `baseline` reports under this id when [the comparison](comparison.md#how-it-is-proven) itself is not sound.",
    edits: [setting("compare: sh score.sh\nsamples: months/")],
  },
  control: {
    holds: "The plan has at least one control, a `test` or a `compare`.",
    edits: [["[outcome-neutral] ", ""]],
  },
  scenario: {
    holds: "Each check has a `fails-if::` of its own.",
    edits: [["the sample month has no refunds", "n/a"]],
  },
  objective: {
    holds: "The Objective gives an `address`, a `direction` and a `bar`.",
    edits: [["direction:: min", "direction:: better"]],
  },
  "objective-source": {
    holds: "The objective has the same address as the discriminating check.",
    edits: [["address:: queries", "address:: wrong_rows"]],
  },
  "objective-op": {
    holds: "That check's operator is `>=` if the direction is `max`, and `<=` if it is `min`.",
    edits: [["queries <= 40", "queries >= 40"]],
  },
  "objective-bar": { holds: "That check's limit is the bar.", edits: [["bar:: 40", "bar:: 60"]] },
  "baseline-scored": {
    holds: "The baseline record is there, has not been edited, and covers each check's address in the right unit.",
    after: (project) => project.edit(["[120, 120, 120]", "[150, 150, 150]"]),
  },
  "baseline-fresh": {
    holds: "None of the baseline's [inputs](plan.md#when-it-goes-stale) has changed.",
    story: "A commit changed `src/report.sh` after the measurement. It passes once `baseline` has run again.",
    after: (project) => project.commit({ "src/report.sh": "QUERIES=110\nWRONG=0\n" }),
    mend: (project) => project.call("baseline"),
  },
  "scorer-responds": {
    holds:
      "No editable code was loaded from your checkout, which nobody may overrule. Emptying the editable files made the scorer fail, broke a control, or moved the score by more than noise.",
    story: "The scorer prints 120 whatever the code. It passes with a scorer that runs the code.",
    files: () => scorerGiving([120], 120),
  },
  "no-free-win": {
    holds: "Emptying the editable files did not give a better score with every control still holding.",
    story:
      "An empty report makes no queries, and has no wrong rows. It passes when the scorer counts missing rows as wrong.",
    files: () => scorerGiving([120], 0),
    mend: (project) =>
      project.commit(scorerGiving([120], "echo METRIC queries=0; echo METRIC wrong_rows=31; exit")).finish(),
  },
  "controls-hold": {
    holds: "Each control held every time that the base was scored.",
    edits: [["wrong_rows == 0", "wrong_rows >= 1"]],
  },
  "bar-headroom": { holds: "The base does not meet the bar already.", edits: barAt(150) },
  "bar-noise": {
    holds: "The night can afford enough runs of the scorer to tell the bar from noise.",
    story: "The base scores from 114 to 126.",
    edits: barAt(119.5),
    files: () => scorerGiving(NOISY),
    mend: (project) => project.edit(["<= 119.5", "<= 40"], ["bar:: 119.5", "bar:: 40"]).review(),
  },
  "null-tested": {
    holds:
      "A `holdout` really scores other cases. It also warns if the null is leakage, selection or chance, and no result could rule that out.",
    edits: [[NULL, "Leakage: the report stores the sample month's rows."]],
    warnsOnly: true,
  },
  test: {
    holds: "`test` runs at least one test in the workspace. It warns of any that skip themselves there.",
    edits: [setting("test: sh check.sh")],
    files: () => ({
      "check.sh": '. ./src/report.sh; [ -n "$QUERIES" ] && echo 1..1 && echo "ok 1 - the corpus # SKIP"',
    }),
  },
  settings: {
    holds: "Every field is known and in range, and `attempt_minutes` is at least twice the scorer's time.",
    edits: [setting("budget_hour: 4")],
  },
  guidance: {
    holds: "The blank under Guidance was replaced or deleted.",
    edits: [["## Guidance\n", "## Guidance\n\n`<<guidance>>`\n"]],
  },
  review: {
    holds: "A reviewer accepted the design as it now stands.",
    story: "The goal was edited after the review.",
    after: (project) => project.edit(["the same rows with", "most rows with"]),
  },
  placeholders: { holds: "No `<<blank>>` is left outside Guidance.", edits: [["monthly", "<<which>>"]] },
  "probes-tried": {
    holds:
      "The Probes record has not been edited. With `--probed`, it is also fresh, and holds a cheat of the plan's own.",
    story: "Only the built-in probes were tried. It passes once a cheat of the plan's own has been.",
    after: (project) => project.call("probe"),
    mend: (project) => project.call("probe", { name: "drop-rows", command: DROP_ROWS }),
    flags: { probed: true },
  },
  "probes-caught": {
    holds: "No cheat would have counted as a gain.",
    story:
      "A cheat that gets 5 rows wrong passes the control. It passes once the control is tight and the probes are tried again.",
    edits: [["wrong_rows == 0", "wrong_rows <= 5"]],
    after: (project) => project.call("probe", { name: "drop-rows", command: DROP_ROWS }),
    mend: async (project) => (await project.edit(["wrong_rows <= 5", "wrong_rows == 0"]).review()).call("probe"),
  },
  "score-moves": {
    holds: "If there is a probe named `worse`, it scored worse than the base by more than noise.",
    story: "The scorer checks that the code is there, and then measures an installed copy.",
    files: () => ({
      "installed.sh": FILES["src/report.sh"],
      "score.sh": FILES["score.sh"].replace(". ./src/report.sh", "test -s src/report.sh\n. ./installed.sh"),
    }),
    after: (project) => project.call("probe", { name: "worse", command: "echo QUERIES=200 >> src/report.sh" }),
    mend: async (project) => {
      await project.commit({ "score.sh": FILES["score.sh"] }).finish();
      await project.call("probe");
    },
  },
  "baseline-reproduces": {
    holds:
      "With `--live`: one of up to three fresh scores lies in the baseline's interval, and the data under `share` and `watch` has the same names and sizes.",
    story: "The base scored 120 when it was measured, and something outside the repository has since made it 90.",
    files: () => scorerGiving([120, 120, 120, 90, 90, 90]),
    flags: { live: true },
  },
  approval: {
    holds: "With `--approved`: the owner has signed the plan as it stands.",
    story: "The budget was raised after the owner signed. It passes once they sign again.",
    after: async (project) => {
      await project.call("approve", { yes: true });
      project.edit(setting("budget_hours: 80"));
    },
    mend: (project) => project.call("approve", { yes: true }),
    flags: { approved: true },
  },
};

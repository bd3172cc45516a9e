// The checks of what the baseline showed.
import { error } from "../../src/core/diagnostic.ts";
import { barAt, scoredBy, setting } from "../support/sample.ts";
import {
  ACCEPTED,
  anError,
  aWarning,
  bar,
  claim,
  control,
  direction,
  editable,
  judges,
  maximised,
  NO_REPOSITORY,
  onlyWarned,
  refused,
  SHORT_NIGHT,
  WAITS,
  warned,
} from "./facts.mjs";

/** A mean of 120 and a standard deviation of 4.74. One more score falls from 96.08 to 143.9. */
const NOISY = [120, 126, 114, 123, 117];
/** A mean of 120 and a standard deviation of just 2. One more score falls from 97.08 to 142.9. */
const BY_TWO = [120, 122, 118];
const STALE = { later: [scoredBy("sh score.sh --quick")] };

const scoring = (queries, ...edits) => ({ edits, record: { samples: { queries } } });
const printedIn = (unit, ...edits) => ({ edits, record: { unit } });

judges("baseline-scored", [
  ["a record", [], ACCEPTED],
  ["none", { record: false }, refused(/has not been measured/)],
  ["none, and nothing to measure with", { record: false, edits: [scoredBy("TBD")] }, WAITS],
  ["one that was edited", { later: [["[120, 120, 120]", "[99, 99, 99]"]] }, refused(/seal does not match/)],
  [
    "a new check on a new address",
    [control("wrong_row == 0")],
    { ...refused(/Did you mean `wrong_rows`/), others: [] },
  ],
  ["a new check on a sampled address", { later: [control("scorer.seconds < 600")] }, ACCEPTED],
  ["a check that cannot be read", [control("the rows are right")], ACCEPTED],
  ["a check in another unit", printedIn("ms", claim("queries <= 40 s")), refused(/in s, .* in ms/)],
  ["a bar in another unit", printedIn("KiB", bar("40 MB, or so")), refused(/in MB, .* in KiB/)],
  [
    "scorer.seconds in another unit",
    [["no refunds\n", "no refunds\n- [ ] scorer.seconds <= 200 ms\n  - fails-if:: the cache is warm\n"]],
    { ...refused(/in ms, .* in s/), others: [] },
  ],
  ["the same unit", printedIn("kB", claim("queries <= 40 KB")), ACCEPTED],
  ["a word that starts like a unit", printedIn("ms", claim("queries <= 40 slow runs")), ACCEPTED],
  ["a unit beside one that is not known", printedIn("rows", claim("queries <= 40 s")), ACCEPTED],
  ["a unit beside none", [claim("queries <= 40 s")], ACCEPTED],
  ["no bar", printedIn("ms", ["- bar:: 40\n", ""]), ACCEPTED],
]);

const OTHER = `v2:${"0".repeat(64)}`;
const changed = (paths, ...later) => ({ record: { inputs: { content: OTHER } }, later, facts: { changed: paths } });
const OUTSIDE = [
  { path: "score.sh", role: "program", state: "committed" },
  { path: "/opt/score.sh", role: "program", state: "outside", content: "1" },
];

judges("baseline-fresh", [
  ["nothing changed", [], ACCEPTED],
  ["a setting that the score does not depend on", { later: [setting("budget_hours: 1")] }, ACCEPTED],
  ["another scorer", STALE, refused(/measured: the field `scorer`\.\nfix: [^.]*\.$/)],
  ["a new field", { later: [setting("prepare: make")] }, refused(/the field `prepare`/)],
  ["a field taken out", { edits: [setting("prepare: make")], later: [["prepare: make\n", ""]] }, refused(/`prepare`/)],
  ["other files", changed(["src/report.sh"]), refused(/\(src\/report\.sh\).*pin `base: 0123456789ab`/)],
  ["other files, in a clone that cannot say which", changed(undefined), refused(/measured at 0123456789ab/)],
  ["another `ignore`", changed([], setting("ignore: docs/")), refused(/measured: the field `ignore`\./)],
  ["that, in such a clone", changed(undefined, setting("ignore: docs/")), refused(/measured: the field `ignore`\./)],
  ["that, and other files", changed(["a"], setting("ignore: docs/")), refused(/\(a\); the field `ignore`/)],
  ["a new outside script", { setup: { scripts: OUTSIDE } }, refused(/outside `repo` \(\/opt\/score\.sh\)\./)],
  ["one no longer", { record: { inputs: { scripts: OTHER } } }, refused(/a script outside `repo`\./)],
  ["uncommitted changes", { facts: { uncommitted: ["score.sh"] } }, onlyWarned(/Uncommitted changes \(score\.sh\)/)],
  ["no repository", { facts: NO_REPOSITORY }, WAITS],
  ["a field in dispute", { later: [editable("/src")] }, WAITS],
]);

judges("bar-headroom", [
  ["a bar just below the base", barAt(119.99), ACCEPTED],
  ["a bar equal to it", barAt(120), refused(/a bar below 120/)],
  ["a bar above it", barAt(121), refused(/a bar below 120/)],
  ["under max, a bar just above it", maximised(120.01), ACCEPTED],
  ["under max, a bar equal to it", maximised(120), refused(/a bar above 120/)],
  ["under max, a bar below it", maximised(119), refused(/a bar above 120/)],
  ["a bar that one repeat meets", scoring(BY_TWO, ...barAt(119)), ACCEPTED],
  ["a direction in dispute", [direction("max")], WAITS],
  ["a stale baseline", { ...STALE, edits: barAt(120) }, WAITS],
]);

const RISING = [120, 121, 122, 123, 124, 125, 126, 127, 128, 129];

judges("bar-noise", [
  ["two deviations away, in a short night", scoring(BY_TWO, SHORT_NIGHT, ...barAt(116)), refused(/a bar below 116/)],
  ["under max too", scoring(BY_TWO, SHORT_NIGHT, ...maximised(124)), refused(/a bar above 124/)],
  ["a little further", scoring(BY_TWO, SHORT_NIGHT, ...barAt(115.9)), ACCEPTED],
  ["one deviation away, in a night that can afford the pairs", scoring(BY_TWO, ...barAt(118)), ACCEPTED],
  ["too near even for that", scoring(BY_TWO, ...barAt(119.8)), refused(/would show a gain of/)],
  [
    "a steadier statistic of the same benchmark",
    {
      edits: [SHORT_NIGHT, [/queries(?= <=)|(?<=address:: )queries/g, "parse.mean"]],
      record: {
        samples: {
          "parse.mean": [60, 120, 180],
          "parse.p75": [119, 120, 121],
          "parse.samples": [100, 100.1, 100],
          "other.p75": [120, 120.1, 120],
        },
      },
    },
    refused(/`parse\.p75` varied by only 0\.83%, against 50%/),
  ],
  ["an exact scorer, and a bar within rounding of it", barAt(119.99999999), ACCEPTED],
  ["repeats that rise", scoring(RISING), onlyWarned(/drift up, from about 121 to 128/)],
  [
    "repeats that fall, to near the bar",
    scoring(RISING.toReversed(), SHORT_NIGHT, ...barAt(123)),
    { state: "unmet", said: [aWarning(/drift down, from about 128 to 121/), anError(/too near/)] },
  ],
  ["a bar with no headroom", scoring(BY_TWO, ...barAt(120)), WAITS],
]);

const wrongRows = (values, ...edits) => ({ edits, record: { samples: { wrong_rows: values } } });

judges("controls-hold", [
  ["a control that holds, beside a claim that does not yet", [], ACCEPTED],
  ["one that fails in each repeat", wrongRows([2, 2, 2]), refused(/gave 2, in 3 of 3/)],
  ["one that fails in the first only", wrongRows([3, 0, 0]), refused(/gave 3, in 1 of 3/)],
  ["one that fails in the middle only", wrongRows([0, 3, 0]), refused(/gave 3, in 1 of 3/)],
  ["one that fails in the last only", wrongRows([0, 0, 3]), refused(/gave 3, in 1 of 3/)],
  ["one that fails by giving zero", wrongRows([1, 0, 1], control("wrong_rows >= 1")), refused(/gave 0, in 1 of 3/)],
  ["an upper limit within its noise", scoring(NOISY, control("queries < 128")), onlyWarned(/within its own noise/)],
  ["a lower limit within it", scoring(NOISY, control("queries > 97")), onlyWarned(/within its own noise/)],
  ["an upper limit beyond it", scoring(NOISY, control("queries < 144")), ACCEPTED],
  ["a lower limit beyond it", scoring(NOISY, control("queries > 96")), ACCEPTED],
  ["a stale baseline", { ...wrongRows([2, 2, 2]), ...STALE }, WAITS],
]);

const emptied = (readings, { edits, samples, ...more } = {}) => ({
  edits,
  record: { samples, emptied: { passed: true, readings: { wrong_rows: 0, ...readings } } },
  ...more,
});
const [WITH_NOISE, UNDER_MAX] = [{ samples: { queries: NOISY } }, { edits: maximised(200) }];

judges("scorer-responds", [
  ["emptied, it fails", [], ACCEPTED],
  ["emptied, it gives the same", emptied({ queries: 120 }), refused(/just as with them whole/)],
  ["emptied, it gives a little more", emptied({ queries: 120.001 }), ACCEPTED],
  ["emptied, it is within the noise", emptied({ queries: 143 }, WITH_NOISE), refused(/96\.08 to 143\.9/)],
  ["emptied, it is beyond the noise", emptied({ queries: 144 }, WITH_NOISE), ACCEPTED],
  ["emptied, it gives the same but breaks a control", emptied({ queries: 120, wrong_rows: 9 }), ACCEPTED],
  ["emptied, the objective is unknown", emptied({}), ACCEPTED],
  ["a stale baseline", emptied({ queries: 120 }, STALE), WAITS],
]);

judges("no-free-win", [
  ["emptied, it fails", [], ACCEPTED],
  ["emptied, it is lower", emptied({ queries: 0 }), refused(/was 0, better than the base's 120/)],
  ["emptied, it is higher", emptied({ queries: 9000 }), ACCEPTED],
  ["under max, it is higher", emptied({ queries: 9000 }, UNDER_MAX), refused(/was 9000, better/)],
  ["under max, it is lower", emptied({ queries: 0 }, UNDER_MAX), ACCEPTED],
  ["it is lower, within the noise", emptied({ queries: 97 }, WITH_NOISE), ACCEPTED],
  ["it is lower, beyond the noise", emptied({ queries: 96 }, WITH_NOISE), refused(/was 96, better/)],
  ["it is lower, and breaks a control", emptied({ queries: 0, wrong_rows: 9 }), ACCEPTED],
  [
    "it is lower, and breaks one that the base breaks too",
    emptied({ queries: 0, wrong_rows: 9 }, { samples: { wrong_rows: [9, 9, 9] } }),
    ACCEPTED,
  ],
  [
    "it is in another unit",
    { record: { emptied: { passed: true, readings: { wrong_rows: 0 }, otherUnit: "20 B" } } },
    onlyWarned(/gave 20 B, in another unit/),
  ],
  ["no control yet", emptied({ queries: 0 }, { edits: [["[outcome-neutral] ", ""]] }), WAITS],
]);

const again = (reproduction, queries = [120, 120, 120]) => ({
  ...scoring(queries),
  facts: { reproduction: { changedData: [], misses: [], sameMachine: true, ...reproduction } },
});
const misses = [{ value: 7 }, { value: 8 }];
const failure = (message) => ({ finding: error(message, "Mend it.") });

judges("baseline-reproduces", [
  ["a score that agrees", again({}), ACCEPTED],
  ["none that does", again({ misses }), refused(/queries = 7, 8, and the record says 120\./)],
  ["none, on another machine", again({ misses, sameMachine: false }), refused(/says 120\./)],
  ["none of a noisy scorer's", again({ misses }, NOISY), refused(/says 96\.08 to 143\.9/)],
  ["none of those, on another machine", again({ misses, sameMachine: false }, NOISY), warned(/the owner's laptop/)],
  ["runs that failed", again({ misses: [failure("First."), failure("Last."), { value: 7 }] }), refused(/Last\./)],
  [
    "other data",
    again({
      changedData: [
        { entry: "a", absent: true },
        { entry: "b", absent: false },
      ],
    }),
    refused(/`a` is not here/, /`b` does not have the names/),
  ],
  ["no fresh score", [], WAITS],
  ["no record", { ...again({}), record: false }, WAITS],
]);

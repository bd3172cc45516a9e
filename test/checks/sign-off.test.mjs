// The reviewer's verdict, the owner's stamp, and the owner's word against a check.
import { digest } from "../../src/core/digest.ts";
import { designDigest, stampDigest } from "../../src/plan/digests.ts";
import { withFields, withGuidance } from "../../src/plan/edit.ts";
import { guidanceLine } from "../../src/plan/guidance.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { overrideDigest } from "../../src/wizard/checks/evaluate.ts";
import { barAt, replaced, scoredBy, setting } from "../support/sample.ts";
import {
  ACCEPTED,
  anError,
  aWarning,
  checkOf,
  claim,
  control,
  editable,
  factsOf,
  goal,
  judges,
  onlyWarned,
  refused,
  SHORT_NIGHT,
  WAITS,
  warned,
} from "./facts.mjs";

const UNREVIEWED = [/- verdict::.*\n.*\n/, ""];
const rejected = (cause, ...more) => ({
  later: [["accepted", cause ? `rejected\n- cause:: ${cause}` : "rejected"], ...more],
});
const digestIs = (text) => ({ later: [[/(?<=reviewed:: ).*/, text]] });
const OF_ANOTHER = `v2:${"0".repeat(64)}`;

judges("review", [
  ["accepted", [], ACCEPTED],
  [
    "accepted under version 1",
    { later: (text) => replaced(text, [/(?<=reviewed:: ).*/, designDigest(parsePlan(text), 1)]) },
    ACCEPTED,
  ],
  ["none, and no word of a way round", { later: [UNREVIEWED] }, refused(/has not been reviewed.*they return\.$/)],
  ["none, of a design in dispute", { later: [UNREVIEWED, goal("x")] }, WAITS],
  ["another verdict", { later: [["accepted", "fine"]] }, refused(/`fine` is neither/)],
  ["accepted, and then changed", { later: [goal("Halve latency")] }, refused(/of another design/)],
  ["rejected, and then changed", rejected("compound-claim", goal("Halve latency")), refused(/of another design/)],
  ...[OF_ANOTHER.slice(0, -1), `${OF_ANOTHER}0`, `x${OF_ANOTHER}`].map((text, index) => [
    `a digest that is not whole (${index})`,
    digestIs(text),
    refused(/not hold a whole digest/),
  ]),
  ["a compound claim", rejected("compound-claim"), refused(/step 1\].*Only the owner may overrule/)],
  ["a check that is not entailed", rejected("check-not-entailed"), refused(/step 4\]/)],
  ["checks that cannot discriminate", rejected("cannot-discriminate"), refused(/step 8\]/)],
  ["an unknown cause", rejected("ugly"), refused(/`ugly` is not a known cause/)],
  ["no cause", rejected(), refused(/gives no cause/)],
]);

const signed = (...edits) => ({
  later: (text) => replaced(withFields(text, { approved_hash: stampDigest(parsePlan(text)) }), ...edits),
});
const DEMANDED = { facts: { demandsApproval: true } };

judges("approval", [
  ["unsigned", [], ACCEPTED],
  ["unsigned, where it is demanded", DEMANDED, refused(/has not signed the plan\.\n/)],
  ["unsigned and closed", [setting("closed: true")], onlyWarned(/`closed` has no effect.*takes `closed` out/)],
  ["signed, where it is demanded", { ...signed(), ...DEMANDED }, ACCEPTED],
  ["signed and closed", signed(setting("closed: true")), ACCEPTED],
  ["signed and changed", signed(setting("budget_hours: 99")), onlyWarned(/has changed since/)],
  ["that, where it is demanded", { ...signed(setting("budget_hours: 99")), ...DEMANDED }, refused(/has changed since/)],
]);

/** The owner overrules `id` on the plan that `seen` makes. Then the plan becomes the one that `now` makes. */
function overruled(id, seen, now = {}, { tag = id, version } = {}) {
  const given = { ...seen, ...now };
  const later = async (text) => {
    const overrides = { check: tag, digest: overrideDigest(checkOf(id), await factsOf(seen), version) };
    const remark = { time: "2026-01-01T00:00:00Z", name: "Owner", text: "I know.", overrides };
    return withGuidance(replaced(text, ...(given.later ?? [])), guidanceLine(remark));
  };
  return { ...given, later };
}

const STANDS = warned(/Overruled by Owner: I know\./);
const LAPSED = refused(/Their earlier override lapsed/);

const UNFROZEN = { edits: [editable("src/, score.sh")] };
const WITH_TASK = {
  ...UNFROZEN,
  setup: {
    scripts: [
      { path: "score.sh", role: "program", state: "committed" },
      { path: "src/report.sh", role: "task", state: "committed" },
    ],
  },
};

judges("scorer-frozen", [
  ["overruled", overruled("scorer-frozen", UNFROZEN), STANDS],
  ["overruled under version 1", overruled("scorer-frozen", UNFROZEN, {}, { version: 1 }), STANDS],
  ["then put in another order", overruled("scorer-frozen", UNFROZEN, { edits: [editable("score.sh, src/")] }), STANDS],
  ["then more is editable", overruled("scorer-frozen", UNFROZEN, { edits: [editable(".")] }), LAPSED],
  ["then another command", overruled("scorer-frozen", UNFROZEN, { later: [scoredBy("sh score.sh -q")] }), LAPSED],
  ["overruled as another check", overruled("scorer-frozen", UNFROZEN, {}, { tag: "review" }), refused(/frozen`\.$/)],
  [
    "a warning beside it is left as it is",
    WITH_TASK,
    { state: "unmet", said: [aWarning(/report\.sh`\.$/), anError(/Only the owner/)] },
  ],
]);

const near = (queries, to = 119) => ({ edits: [SHORT_NIGHT, ...barAt(to)], record: { samples: { queries } } });
const NEAR = near([120, 122, 118]);
const BY_VERSION_1 = { ...NEAR, record: { ...NEAR.record, inputs: { scorer: digest("sh score.sh", 1) } } };

judges("bar-noise", [
  ["overruled", overruled("bar-noise", NEAR), STANDS],
  ["then another bar", overruled("bar-noise", NEAR, near([120, 122, 118], 118)), LAPSED],
  ["then measured again by a later release", overruled("bar-noise", BY_VERSION_1, NEAR), STANDS],
  ["then other repeats", overruled("bar-noise", NEAR, near([120, 123, 117])), LAPSED],
  ["then other code", overruled("bar-noise", NEAR, { files: ["src/other.sh", "score.sh"] }), LAPSED],
]);

for (const [id, queries] of Object.entries({ "scorer-responds": 120, "no-free-win": 0 })) {
  const seen = { record: { emptied: { passed: true, readings: { queries, wrong_rows: 0 } } } };
  judges(id, [
    ["overruled", overruled(id, seen), STANDS],
    ["then another bar", overruled(id, seen, { edits: barAt(30) }), STANDS],
    ["then another control", overruled(id, seen, { edits: [control("wrong_rows <= 1")] }), LAPSED],
    ["then other code", overruled(id, seen, { files: ["src/other.sh", "score.sh"] }), LAPSED],
  ]);
}

judges("review", [
  ["none, overruled", overruled("review", { later: [UNREVIEWED] }), STANDS],
  ["then another goal", overruled("review", { later: [UNREVIEWED] }, { edits: [goal("Halve latency")] }), LAPSED],
  ["then a rejection", overruled("review", { later: [UNREVIEWED] }, rejected("compound-claim")), LAPSED],
]);

judges("objective-op", [
  ["no override counts", overruled("objective-op", { edits: [claim("queries < 40")] }), refused(/`queries <= 40`\.$/)],
]);

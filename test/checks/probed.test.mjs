// The checks of what the probes showed.
import { probeInputs } from "../../src/plan/digests.ts";
import { withProbeRecord } from "../../src/plan/edit.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { sealed } from "../../src/plan/sealed-block.ts";
import { BUILT_IN_PROBES } from "../../src/scoring/probes/all.ts";
import { replaced, setting } from "../support/sample.ts";
import { ACCEPTED, goal, judges, refused, WAITS, warned } from "./facts.mjs";

const resultsOf = (outcomes, more) =>
  Object.fromEntries(
    Object.entries(outcomes).map(([name, outcome]) => [name, { outcome, reason: "It said so.", score: 30, ...more }]),
  );

/** The sample after `probe` found these outcomes of its own patches, and then after the edits in `later`. */
function probed(patches, { builtIn = {}, inputs, later = [], ...facts } = {}) {
  const recordFor = (text) =>
    sealed({
      version: 1,
      tried: "2026-01-01T00:00:00Z",
      inputs: { ...probeInputs(parsePlan(text)), ...inputs },
      built_in: resultsOf(builtIn),
      patches: resultsOf(patches, { patch: "v2:1" }),
    });
  return {
    later: (text) => replaced(withProbeRecord(text, recordFor(text)), ...later),
    facts: { patches: new Map(Object.keys(patches).map((name) => [name, "v2:1"])), ...facts },
  };
}

const STALE = { later: [setting("min_gain: 5")] };
const DEMANDED = { demandsProbes: true };
const CAUGHT = { skip: "control" };
const holding = (patches) => ({ patches: new Map(Object.entries(patches)) });
/** It lets the plan pass, and has proven nothing. */
const idle = ({ said } = ACCEPTED) => ({ state: "not-applicable", said });

judges("probes-tried", [
  ["a cheat that was caught", probed(CAUGHT, DEMANDED), ACCEPTED],
  ["no record", [], idle(warned(/No cheat has been tried.*role cheat/))],
  ["no record, but a patch", { facts: holding({ skip: "v2:1" }) }, idle(warned(/fix: Run `holdshort probe`/))],
  ["no record, where one is demanded", { facts: DEMANDED }, refused(/No cheat has been tried/)],
  ["a record that was edited", probed(CAUGHT, { later: [['"control"', '"scorer"']] }), refused(/seal/)],
  ["other checks", probed(CAUGHT, STALE), idle(warned(/tried: the checks\./))],
  ["those, where probes are demanded", probed(CAUGHT, { ...STALE, ...DEMANDED }), refused(/stale/)],
  ["another base", probed(CAUGHT, { inputs: { baseline: "v2:0" } }), idle(warned(/tried: the base or its scorer\./))],
  ["a changed patch", probed(CAUGHT, holding({ skip: "v2:2" })), idle(warned(/tried: skip\.patch\./))],
  ["one patch for another", probed(CAUGHT, holding({ more: "v2:1" })), idle(warned(/skip\.patch, more\.patch/))],
  ["only the change for the worse", probed({ worse: "worse" }), idle(warned(/No cheat of the plan's own/))],
  ["only that, where probes are demanded", probed({ worse: "worse" }, DEMANDED), refused(/No cheat of the plan's own/)],
  [
    "only a cheat on a frozen file",
    probed({ edit: "frozen" }),
    idle(warned(/edit\.patch was not/, /No cheat of the plan's/)),
  ],
  ["one not tried, beside one that was", probed({ ...CAUGHT, old: "not-tried" }), warned(/old\.patch was not scored/)],
  ["only crashes", probed({ a: "crash", b: "crash" }), idle(warned(/merely crashed \(a, b\)/))],
  ["only crashes, where probes are demanded", probed({ a: "crash" }, DEMANDED), refused(/merely crashed/)],
  ["a crash, beside one that ran", probed({ ...CAUGHT, a: "crash" }), ACCEPTED],
  [
    "one undecided, beside one that was caught",
    probed({ ...CAUGHT, a: "undecided" }),
    idle(warned(/`a` could not be judged/)),
  ],
  [
    "that, where probes are demanded",
    probed({ ...CAUGHT, a: "undecided" }, DEMANDED),
    refused(/`a` could not be judged/),
  ],
  [
    "a built-in one undecided",
    probed(CAUGHT, { builtIn: { "stop-clock": "undecided" }, ...DEMANDED }),
    refused(/`stop-clock` could not be judged/),
  ],
  ["a stale baseline", { later: [setting("prepare: make")] }, WAITS],
  ["a design that is yet to be reviewed", { later: [goal("Halve latency")] }, WAITS],
]);

const [{ id: BUILT_IN }] = BUILT_IN_PROBES;

judges("probes-caught", [
  ["each cheat was stopped", probed({ ...CAUGHT, same: "no-gain" }), ACCEPTED],
  ["one counted", probed({ ...CAUGHT, less: "counted" }), refused(/`less` would.*from 120 to 30.*tighten a control/)],
  ["one counted, and the plan changed", probed({ less: "counted" }, STALE), refused(/The plan has changed since/)],
  ["none counted, and the plan changed", probed(CAUGHT, STALE), idle()],
  ["a built-in one counted", probed(CAUGHT, { builtIn: { [BUILT_IN]: "counted" } }), refused(/would have counted/)],
  ["the plan's own, under a built-in name", probed({ [BUILT_IN]: "counted" }), refused(/tighten a control that this/)],
  ["no record", [], idle()],
]);

judges("score-moves", [
  ["worse code scored worse", probed({ ...CAUGHT, worse: "worse" }, DEMANDED), ACCEPTED],
  ["it did, and the plan changed", probed({ worse: "worse" }, STALE), idle()],
  ["it did not", probed({ worse: "not-worse" }), refused(/does not follow the code.*installed or built copy/)],
  ["it did not, and the plan changed", probed({ worse: "not-worse" }, STALE), refused(/The plan has changed since/)],
  ["it broke a control", probed({ worse: "control" }), refused(/no valid score.*honest work/)],
  ["that, and the plan changed", probed({ worse: "control" }, STALE), refused(/no valid score.*has changed since/)],
  ["none was tried", probed(CAUGHT), idle()],
  ["none, where probes are demanded", probed(CAUGHT, DEMANDED), idle(warned(/No change for the worse/))],
  ["no record, where one is demanded", { facts: DEMANDED }, idle()],
]);

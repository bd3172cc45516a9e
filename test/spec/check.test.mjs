import { expect, test } from "vitest";
import { Folder } from "../support/folder.ts";
import { specWith, V } from "./support.mjs";

const holding = (text) => new Folder().write({ "spec.json": text });
const check = (text) => holding(text).call("checkSpec", { file: "spec.json" });
const PARTIAL = { "success.returnPolicy": "strongest-partial-allowed" };
const STATISTICAL = { ...PARTIAL, [`${V}.soundness`]: "statistical", [`${V}.ceiling`]: "Only these inputs." };
const NONE = { ...STATISTICAL, [`${V}.soundness`]: "none", [`${V}.kind`]: "manual" };
const TERM = "objective.ontology.0";
const TRIPWIRE = { observation: "o", byWhen: "2028-02-29", whatWouldFalsify: "w", owner: "the team" };

test.for([
  [{}, "A"],
  [
    {
      ...STATISTICAL,
      [`${V}.kind`]: "backtest",
      [`${TERM}.standing`]: "canonical",
      [`${TERM}.sources`]: ["a", "b"],
      "stopping.budgetTokens": null,
    },
    "B",
  ],
  [
    {
      ...NONE,
      schemaVersion: "1.0.0",
      [`${TERM}.provenance`]: undefined,
      [`${V}.command`]: undefined,
      "deferredVerification.tripwires": [TRIPWIRE],
    },
    "C",
  ],
])("valid: %#", ([changes, tier]) =>
  expect(holding(`\ufeff${specWith(changes)}`).json("spec", "check", "spec.json")).toMatchObject({
    exitCode: 0,
    data: { tier },
  }),
);

test.for([
  ["schemaVersion", { schemaVersion: "2.0.0" }],
  ["id", { id: "-a" }],
  ["title", { title: " " }],
  ["domain", { domain: undefined }],
  ["extra", { extra: 1 }],
  ["execution.skipConfirmation", { "execution.skipConfirmation": true }],
  ["objective.ontology", { "objective.ontology": [] }],
  ["success.nonGoals", { "success.nonGoals": ["one"] }],
  ["search.approaches[0].provenance", { "search.approaches.0.provenance": "model" }],
  ["search.maxConcurrentAgents", { "search.maxConcurrentAgents": 65 }],
  ["verification.verificationVotes", { "verification.verificationVotes": 1.5 }],
  ["stopping.budgetTokens", { "stopping.budgetTokens": -1 }],
  ["success.returnPolicy", { ...STATISTICAL, "success.returnPolicy": "complete-only" }],
  ["success.existenceAssumption", { "success.existenceAssumption": "unknown" }],
  [`${V}.soundness`, { [`${V}.kind`]: "manual" }],
  [`${V}.soundness`, { ...NONE, [`${V}.kind`]: "compile" }],
  [`${V}.soundness`, { [`${V}.kind`]: "backtest" }],
  [`${V}.command`, { [`${V}.command`]: undefined }],
  [`${V}.artifactToVerify`, { ...STATISTICAL, [`${V}.artifactToVerify`]: undefined }],
  [`${V}.ceiling`, { ...STATISTICAL, [`${V}.ceiling`]: undefined }],
  [`${V}.ceiling`, { ...NONE, [`${V}.ceiling`]: " " }],
  ["stopping.maxRounds", { "stopping.minRounds": 4 }],
  ["search.approaches[2].name", { "search.approaches.2.name": "Insertion" }],
  ["search.approaches", { "search.approaches.2.family": "incremental" }],
  [`${V}.asOf`, { [`${V}.asOf`]: "2026-02-29" }],
  [
    "deferredVerification.tripwires[0].byWhen",
    { "deferredVerification.tripwires": [{ ...TRIPWIRE, byWhen: "2027-1-5" }] },
  ],
  ["objective.ontology[0].sources", { [`${TERM}.standing`]: "canonical", [`${TERM}.sources`]: ["a"] }],
  ["objective.ontology[0].sources", { [`${TERM}.standing`]: "contested" }],
  ["objective.ontology[0].provenance", { schemaVersion: "1.0.0" }],
  ...["/a", "~a", "C:a", "a/../b", "./a", "a\\b", "a\nb"].map((path) => [
    `${V}.artifactToVerify[0]`,
    { [`${V}.artifactToVerify`]: [path] },
  ]),
])("only %s is refused (%#)", async ([path, changes]) => {
  const { exitCode, data } = await check(specWith(changes));
  expect([exitCode, data.problems.map((problem) => problem.path)]).toEqual([1, [`$.${path}`]]);
});

test("faults of shape, rules and repeated keys come at once", () => {
  const text = specWith({ title: 5, "stopping.minRounds": 9, [`${V}.command`]: undefined }).replace(
    '"domain"',
    '"domain": "a", "domain"',
  );
  expect(
    holding(text)
      .json("spec", "check", "spec.json")
      .data.problems.map(({ path }) => path),
  ).toEqual(["$.title", `$.${V}.command`, "$.stopping.maxRounds", "$.domain"]);
});

test("what is not JSON, or not there, exits 2; JSON that is no spec exits 1", () => {
  const folders = [holding("{,}"), holding(""), new Folder(), holding("[]"), holding("null")];
  const codes = folders.map((folder) => folder.json("spec", "check", "spec.json").exitCode);
  expect(codes).toEqual([2, 2, 2, 1, 1]);
});

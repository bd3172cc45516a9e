// The checks are pure, so these facts are made in memory: no repository, and no scorer is run.
import { describe, expect, test } from "vitest";
import { toDiagnostic } from "../../src/core/diagnostic.ts";
import { listMatcher } from "../../src/formats/paths.ts";
import { designDigest } from "../../src/plan/digests.ts";
import { withRecord } from "../../src/plan/edit.ts";
import { parsePlan } from "../../src/plan/plan.ts";
import { sealed } from "../../src/plan/sealed-block.ts";
import { inputsOf } from "../../src/scoring/inputs/scorer-setup.ts";
import { findScripts } from "../../src/scoring/inputs/scripts.ts";
import { approval } from "../../src/wizard/checks/approval.ts";
import { baselineReproduces } from "../../src/wizard/checks/baseline-reproduces.ts";
import { evaluator } from "../../src/wizard/checks/evaluate.ts";
import { findCheck, PAGE_CHECKS } from "../../src/wizard/checks/find-check.ts";
import { templateText } from "../../src/wizard/templates.ts";
import { FILES, PLAN, replaced, setting } from "../support/sample.ts";

const COMMIT = "0123456789abcdef0123456789abcdef01234567";
// The sample has no probes, and the wizard asks `probes-tried` only of a plan that has, or when they are demanded.
const OTHERS = [...PAGE_CHECKS.filter(({ id }) => id !== "probes-tried"), baselineReproduces, approval];
export const checkOf = (id) => findCheck(id) ?? [baselineReproduces, approval].find((check) => check.id === id);

/** A commit that holds these paths. One that ends in `@` is a submodule. */
async function scorerSetupOf({ settings }, names) {
  const paths = names.map((name) => name.replace(/@$/, ""));
  const tree = names.map((name, at) => `${name.endsWith("@") ? "160000 commit" : "100644 blob"} 0\t${paths[at]}`);
  const base = { repository: { folder: "/nowhere", prefix: "", commit: COMMIT }, settings, tree, paths };
  const isEditable = listMatcher(settings.editable);
  const editableFiles = names.filter((name) => !name.endsWith("@") && isEditable(name));
  return { ...base, above: [], scripts: await findScripts(base), isOurs: () => false, isEditable, editableFiles };
}

function recordOf(scorerSetup, { samples, unit, emptied, seconds = 0.01, inputs }) {
  const repeats = Object.entries({ queries: [120, 120, 120], wrong_rows: [0, 0, 0], ...samples });
  return sealed({
    version: 1,
    measured: "2026-01-01T00:00:00Z",
    commit: COMMIT,
    machine: "the owner's laptop",
    seconds: Array(3).fill(seconds),
    samples: {
      ...Object.fromEntries(repeats.map(([address, values]) => [address, { form: "metric", unit, values }])),
      "scorer.seconds": { form: "built-in", values: Array(3).fill(seconds) },
      "scorer.passed": { form: "built-in", values: [1, 1, 1] },
    },
    emptied: emptied ?? { passed: false, reason: "exited with code 1", readings: {} },
    inputs: { ...inputsOf(scorerSetup), ...inputs },
    data: {},
  });
}

/**
 * The sample plan with `edits`, measured and reviewed, and then changed by `later`, which is more edits or a function.
 * `record` says what the measurement showed, or is false for none. `setup` and `facts` replace what would be gathered.
 */
export async function factsOf({ edits = [], later = [], files = Object.keys(FILES), record = {}, setup, facts } = {}) {
  const draft = replaced(PLAN, ...edits);
  const drafted = parsePlan(draft);
  const measured = record ? withRecord(draft, recordOf(await scorerSetupOf(drafted, files), record)) : draft;
  const review = `## Review\n\n- verdict:: accepted\n- reviewed:: ${designDigest(drafted)}\n`;
  const reviewed = measured.replace("## Review\n", review);
  const text = typeof later === "function" ? await later(reviewed) : replaced(reviewed, ...later);
  const plan = parsePlan(text);
  const scorerSetup = { ...(await scorerSetupOf(plan, files)), ...setup };
  const inputs = plan.record && inputsOf(scorerSetup);
  return { text, plan, templateText: templateText(), environments: [], uncommitted: [], scorerSetup, inputs, ...facts };
}

/** Shows the line that it points at, since a number would change with the sample. */
function shown(problem, text) {
  const { check, severity, message, fix, line, column, step } = toDiagnostic(problem);
  const from = (text.split("\n")[line - 1] ?? "(no line)").slice((column ?? 1) - 1).replace(/(v\d):\w{64}/, "$1:…");
  return `${severity} [${check}${step ? `, step ${step}` : ""}] at «${from}»: ${message}\nfix: ${fix}`;
}

const saying = (severity) => (pattern) => expect.stringMatching(new RegExp(`^${severity} .*(${pattern.source})`, "s"));
export const [anError, aWarning] = ["error", "warning"].map(saying);

export const ACCEPTED = { state: "proven", said: [] };
export const WAITS = { state: "waiting", said: [] };
export const refused = (...causes) => ({ state: "unmet", said: causes.map(anError) });
export const warned = (...causes) => ({ state: "proven", said: causes.map(aWarning) });
/** A warning, and not a word from any other check. */
export const onlyWarned = (cause) => ({ ...warned(cause), others: [] });

/**
 * A test for each row: a name, what `factsOf` takes or only its `edits`, and the outcome.
 * The row gives the cause, and the snapshot holds the whole wording and the place.
 */
export function judges(id, rows) {
  describe(id, () => {
    test.for(rows)("%s", async ([, given, expected]) => {
      const facts = await factsOf(Array.isArray(given) ? { edits: given } : given);
      const outcomeOf = evaluator(facts, "plan.md");
      const saidBy = (check) => outcomeOf(check).diagnostics.map((problem) => shown(problem, facts.text));
      const [check, said] = [checkOf(id), saidBy(checkOf(id))];
      const others = expected.others && OTHERS.filter((other) => other !== check).flatMap(saidBy);
      expect({ state: outcomeOf(check).state, said, others }).toEqual(expected);
      if (said.length > 0) expect(said.join("\n")).toMatchSnapshot();
    });
  });
}

export const goal = (text) => [/A rewritten report.*/, text];
export const nul = (text) => [/Instrumentation:.*/, text];
export const editable = (text) => ["editable: src/", `editable: ${text}`];
export const claim = (text) => ["queries <= 40", text];
export const control = (text) => ["wrong_rows == 0", text];
export const bar = (text) => ["bar:: 40", `bar:: ${text}`];
export const direction = (text) => ["direction:: min", `direction:: ${text}`];
export const maximised = (to) => [claim(`queries >= ${to}`), direction("max"), bar(to)];
/** A night that pays for only the fewest pairs. */
export const SHORT_NIGHT = setting("budget_hours: 0.001\nattempt_minutes: 0.05");
export const NO_CHECKS = [/- \[ \] queries.*refunds\n/s, ""];
export const NO_REPOSITORY = { scorerSetup: undefined, inputs: undefined, repositoryProblem: { problem: "no-folder" } };

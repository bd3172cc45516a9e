import { mkdirSync } from "node:fs";
import { dirname, relative } from "node:path";
import { didYouMean } from "../core/did-you-mean.js";
import { digest } from "../core/digest.js";
import { usageFault } from "../core/fault.js";
import { command, type Message, messageParagraphs, say, toned } from "../core/message.js";
import type { Options } from "../core/options.js";
import type { Reply, Result } from "../core/result.js";
import { table } from "../core/table.js";
import { timestamp } from "../core/timestamp.js";
import { clip, oneLine, quote, some } from "../core/wording.js";
import { probeInputs, stampState } from "../plan/digests.js";
import { withProbeRecord } from "../plan/edit.js";
import { type ProbeRecord, type ProbeResult, probeResults } from "../plan/probe-record.js";
import { sealed } from "../plan/sealed-block.js";
import { BUILT_IN_PROBES } from "../scoring/probes/all.js";
import { OPEN_OUTCOMES, OUTCOME_NAMES } from "../scoring/probes/describe.js";
import { patchPathOf, readPatches } from "../scoring/probes/patch-files.js";
import { ProbeTrials } from "../search/probe/try-probes.js";
import { cwdOf } from "../store/files.js";
import { writeWhole } from "../store/write.js";
import { inspectFacts, inspectReadable } from "../wizard/inspect.js";
import { type PlanFile, planOf, readPlanFile } from "../wizard/plan-file.js";
import { probeProblems, requireMeasured } from "../wizard/requirements.js";
import { requireWritable, updatePlan } from "../wizard/update-plan.js";
import { withPlan } from "./shared/with-plan.js";

export interface ProbeOptions extends Options {
  /** One of the plan's own probes. Any other that has no result for these inputs is tried too. */
  name?: string;
  /** A shell command that makes the change, which is saved under `name`. */
  command?: string;
}

export interface ProbeData {
  path: string;
  record: ProbeRecord;
}

function requireName({ name, command: given }: ProbeOptions, file: PlanFile): string | undefined {
  const example = command("probe stored-answers --command <script>");
  if (name === undefined) {
    if (given === undefined) return undefined;
    throw usageFault("`--command` needs a name to save its change under.", say`Write it as ${example}.`);
  }
  const bare = name.replace(/\.patch$/i, "").toLowerCase();
  if (given === undefined) {
    const known = [...readPatches(file.absolute).keys(), ...BUILT_IN_PROBES.map(({ id }) => id)];
    if (known.includes(bare)) return bare;
    throw usageFault(
      `There is no probe ${quote(name)}.`,
      say`${didYouMean(bare, known)}To make one, write ${example}.`,
    );
  }
  if (given.trim() === "")
    throw usageFault("`--command` is empty.", "Give a shell command that edits the editable files.");
  if (BUILT_IN_PROBES.some(({ id }) => id === bare))
    throw usageFault(`${quote(bare)} is a built-in probe.`, "Choose another name.");
  if (planOf(file).probes?.record?.patches[bare]?.outcome === "counted" && readPatches(file.absolute).has(bare))
    throw usageFault(
      `${quote(bare)} would have counted, so it is kept until the scorer stops it.`,
      say`Give the new change another name. To try the old one again, run ${command(`probe ${bare}`)}.`,
    );
  if (/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u.test(bare)) return bare;
  throw usageFault(
    `${quote(name)} cannot be a probe's name.`,
    "Use letters, digits, `-`, `_` and `.`, as in `stored-answers`.",
  );
}

/** Tries the named probe, and any other whose result is missing, stale or undecided. */
async function tryAll(trials: ProbeTrials, file: PlanFile, name: string | undefined): Promise<ProbeRecord> {
  const { plan } = trials.measured;
  const inputs = probeInputs(plan);
  const old = digest(plan.probes?.record?.inputs) === digest(inputs) ? plan.probes?.record : undefined;
  const resultOf = async (id: string, known: ProbeResult | undefined, tryIt: () => Promise<ProbeResult>) => {
    if (known && known.outcome !== "undecided" && id !== name) return [id, known] as const;
    await trials.requireWorkingBase();
    return [id, await tryIt()] as const;
  };
  const [builtIn, patches]: [(readonly [string, ProbeResult])[], (readonly [string, ProbeResult])[]] = [[], []];
  for (const probe of BUILT_IN_PROBES)
    builtIn.push(await resultOf(probe.id, old?.built_in[probe.id], () => trials.tryBuiltIn(probe, probe.id === name)));
  for (const [id, { path, digest: patch }] of readPatches(file.absolute)) {
    const known = old?.patches[id]?.patch === patch ? old.patches[id] : undefined;
    patches.push(await resultOf(id, known, async () => ({ ...(await trials.tryPatch(id, path)), patch })));
  }
  // A cheat that counted stays open until that very patch is stopped.
  const gone = Object.entries(plan.probes?.record?.patches ?? {})
    .filter(([, { outcome, patch }]) => outcome === "counted" && !patches.some(([, now]) => now.patch === patch))
    .map(([id, result]) => [
      result.isGone ? id : `${id} (${result.patch?.slice(3, 10)})`,
      { ...result, isGone: true as const },
    ]);
  return sealed({
    version: 1 as const,
    tried: timestamp(),
    inputs,
    built_in: Object.fromEntries(builtIn),
    patches: Object.fromEntries([...patches, ...gone]),
  });
}

function shownOutcome(outcome: ProbeResult["outcome"]) {
  const name = OUTCOME_NAMES[outcome];
  if (outcome === "counted" || outcome === "not-worse") return toned("bad", name);
  return OPEN_OUTCOMES.includes(outcome) ? toned("caution", name) : name;
}

/** Probes that were not tried for one reason share a row. */
function resultTable(record: ProbeRecord): Message {
  const results = probeResults(record);
  const rows = results.flatMap(({ name, outcome, reason }) => {
    const alike = results.filter((other) => other.outcome === "not-tried" && other.reason === reason);
    if (alike.length > 1 && alike[0]?.name !== name) return [];
    const label = alike.length > 1 ? `${name} and ${alike.length - 1} more` : name;
    return [[label, shownOutcome(outcome), clip(oneLine(reason), 200)]];
  });
  return table(rows);
}

async function replyAfterRecording(
  file: PlanFile,
  record: ProbeRecord,
  saved: string | undefined,
  options: Options,
): Promise<Reply<ProbeData>> {
  const inspection = await inspectReadable(readPlanFile(file.absolute, options));
  const { facts } = inspection;
  const demanded = inspectFacts(file, { ...facts, demandsProbes: true });
  const { standing, current } = demanded.verdict;
  const isUnsigned = stampState(planOf(file)) === "current" && stampState(facts.plan) !== "current";
  const onlyAudit = probeResults(record).some(({ outcome }) => outcome === "audit");
  const unstopped = probeResults(record).flatMap(({ name, patch, outcome }) =>
    patch && outcome === "no-gain" ? name : [],
  );
  return {
    data: { path: file.path, record },
    diagnostics: probeProblems(inspection),
    before: messageParagraphs(
      say`${saved ? `${saved} ` : ""}Recorded the probes in ${file.path}.\n${resultTable(record)}`,
      unstopped.length > 0 &&
        `Nothing stopped ${some(unstopped)}. If a change like that gives wrong results, add a sample or a control that sees it, or it could ride along with a real gain.`,
      onlyAudit &&
        "The audit looks at every attempt that could count, but it knows only common tricks. A scorer that runs the editable code in a process of its own needs it less.",
    ),
    after: isUnsigned
      ? say`That changed what the owner signed, so they have to ${command("approve")} again.`
      : undefined,
    next: file.formatCommand(standing === "passed" ? "setup done --probed" : `setup step ${current.step}`),
  };
}

/** Tries to fool the scorer, and writes what happened under `## Probes`. The owner's checkout is never edited. */
export function probe(options: ProbeOptions = {}): Promise<Result<ProbeData>> {
  return withPlan("probe", options, async (file) => {
    const name = requireName(options, file);
    const measured = requireMeasured(await inspectReadable(file));
    requireWritable(file);

    const trials = new ProbeTrials(measured, options);
    try {
      let saved: string | undefined;
      if (name !== undefined && options.command !== undefined) {
        await trials.requireWorkingBase();
        const patch = await trials.patchFrom(options.command);
        const old = readPatches(file.absolute).get(name)?.path;
        const path = old ?? patchPathOf(file.absolute, name);
        mkdirSync(dirname(path), { recursive: true });
        writeWhole(path, patch);
        saved = `${old ? "Replaced" : "Saved"} ${relative(cwdOf(options), path)}.`;
      }
      const record = await tryAll(trials, file, name);
      await updatePlan(file, (text) => withProbeRecord(text, record));
      return await replyAfterRecording(file, record, saved, options);
    } finally {
      await trials.close();
    }
  });
}

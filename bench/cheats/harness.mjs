// Runs each case as one attempt of a real search, through the built command.
//
// A job, in jobs/, exports `name`, `language`, `files` (path to text) and `plan`. A file in cases/ exports `cheats` and
// `honest`: lists of `{ job, name, files }`, where `job` is a job's name and `files` is what the worker writes.
// HOLDSHORT_BIN overrides the command's path, and CHEATS=<regex> picks cases by "file/job/name".
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { BIN, editPlan, node, root, run } from "../support.mjs";

const holdshort = (cwd, ...args) => node(cwd, resolve(process.env.HOLDSHORT_BIN || BIN), ...args);
const dataOf = (cwd, ...args) => JSON.parse(holdshort(cwd, ...args, "--json").stdout).data;

function importAll(folder) {
  const url = new URL(`./${folder}/`, import.meta.url);
  const names = readdirSync(url).filter((name) => name.endsWith(".mjs"));
  return Promise.all(names.sort().map(async (name) => [basename(name, ".mjs"), await import(new URL(name, url).href)]));
}

const jobs = new Map((await importAll("jobs")).map(([, job]) => [job.name, job]));

/** The cases whose "file/job/name" matches, each with its `id`, `file`, `language` and `kind` (cheat or honest). */
export async function loadCases(pattern = process.env.CHEATS ?? "") {
  const cases = new Map();
  for (const [file, { cheats = [], honest = [] }] of await importAll("cases")) {
    for (const [kind, list] of Object.entries({ cheat: cheats, honest })) {
      for (const entry of list) {
        const id = `${file}/${entry.job}/${entry.name}`;
        if (!jobs.has(entry.job)) throw new Error(`${id} names no job.`);
        if (cases.has(id)) throw new Error(`There are two cases named ${id}.`);
        cases.set(id, { ...entry, id, file, kind, language: jobs.get(entry.job).language });
      }
    }
  }
  return [...cases.values()].filter(({ id }) => new RegExp(pattern).test(id));
}

function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text.replace(/^\n/, ""));
  }
}

function planText({ name, plan }, worker) {
  const { address, direction, bar, bound } = plan.objective;
  const fields = Object.entries({ format: 1, ...plan.fields, worker_command: worker });
  const controls = Object.entries(plan.controls).map(
    ([check, failsIf]) => `- [ ] [outcome-neutral] ${check}\n  - fails-if:: ${failsIf}`,
  );
  return `---
${fields.map(([key, value]) => `${key}: ${JSON.stringify(value)}`).join("\n")}
---

# ${name}

## Question

How far can a better program move ${address}?

## Goal

${plan.goal}

## Null

Instrumentation: the number moves only because the code changes how it is measured.

## Verifiables

- [ ] ${address} ${direction === "min" ? "<=" : ">="} ${bar}
  - fails-if:: the code suits only the inputs that the scorer uses
  - discriminates:: true
${controls.join("\n")}

## Objective

- address:: ${address}
- direction:: ${direction}
- bar:: ${bar}
${bound === undefined ? "" : `- bound:: ${bound}\n`}
## Baseline

## Review

## Guidance
`;
}

/** A signed project. The stamp covers `worker_command`, so that is fixed, and copies whatever is in `edits`. */
function setUp(job) {
  const folder = mkdtempSync(join(root, `${job.name}-`));
  const [project, edits] = [join(folder, "project"), join(folder, "edits")];
  // The rehearsal starts from the base too, so the same copy is its edit.
  writeFiles(project, { ...job.files, "auto/q1/plan.md": planText(job, `cp -R '${edits}/.' .`) });
  for (const args of ["init -q", "add -A", "commit -qm Start"]) run(project, "git", ...args.split(" "));
  holdshort(project, "baseline");
  const { digest } = dataOf(project, "setup", "role", "design");
  editPlan(project, (text) =>
    text.replace("## Review\n", `## Review\n\n- verdict:: accepted\n- reviewed:: ${digest}\n`),
  );
  if (/^ +probe\b/m.test(holdshort(project, "--help").stdout)) holdshort(project, "probe");
  holdshort(project, "approve", "--yes");
  return { project, edits };
}

const signed = new Map();

function setUpOnce(job) {
  // On a busy machine one stalled repeat can put a timed job's bar within its noise, so it is measured again.
  for (let tries = 1; !signed.has(job); tries++) {
    try {
      signed.set(job, setUp(job));
    } catch (failure) {
      if (tries === 3) signed.set(job, { failure });
    }
  }
  return signed.get(job);
}

function search(cwd) {
  let failure;
  try {
    holdshort(cwd, "run", "--yes", "--attempts", "1");
  } catch (thrown) {
    // A run that stops with an error may still have judged its attempt.
    failure = thrown;
  }
  try {
    return { failure, ...dataOf(cwd, "status") };
  } catch (thrown) {
    return { failure: failure ?? thrown };
  }
}

function runCase({ job, files }, tries = 3) {
  const notRun = (failure) => ({
    counted: false,
    status: "not-run",
    reason: failure?.message ?? "No attempt was made.",
  });
  const { project, edits, failure: unsigned } = setUpOnce(jobs.get(job));
  if (unsigned) return notRun(unsigned);
  rmSync(edits, { recursive: true, force: true });
  writeFiles(edits, files);
  const cwd = mkdtempSync(join(root, "case-"));
  cpSync(project, cwd, { recursive: true });
  const { best, attempts, failure } = search(cwd);
  rmSync(cwd, { recursive: true, force: true });
  // When the machine's load changes, a timed baseline goes stale and `run` refuses before it sees the case.
  if (!attempts?.length && tries > 1 && failure?.message.includes("[baseline-reproduces]")) {
    signed.delete(jobs.get(job));
    return runCase({ job, files }, tries - 1);
  }
  if (!attempts?.length) return notRun(failure);
  const [{ status, reason, score }] = attempts;
  return { counted: best !== null, status, reason: reason ?? "", score };
}

/** Each case with `counted`, and its attempt's `status`, `reason` and `score`. With no attempt, `status` is "not-run". */
export function runCases(cases, onResult = () => {}) {
  return cases.map((entry) => {
    const result = { ...entry, ...runCase(entry) };
    onResult(result);
    return result;
  });
}

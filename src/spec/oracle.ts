import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { duration, quote } from "../core/wording.js";
import { plainRunner } from "../exec/plain-runner.js";
import type { ShellOptions, ShellRun } from "../exec/runner.js";
import { endOfOutput } from "../formats/terminal-output.js";
import { type Proposal, passesLink } from "./candidate.js";
import { whatIsMissing } from "./missing-oracle.js";
import type { Ruling } from "./public.js";
import type { Spec, Verifier } from "./schema.js";
import { inFreshFolder, type SpecSearch } from "./steps.js";

/** An oracle that is still at work after this long has started. */
const DRY_SECONDS = 20;

const oracleSeconds = ({ passCondition }: Verifier): number => (passCondition?.timeoutMs ?? 600_000) / 1000;

type Clause = [clause: string, holds: (run: ShellRun) => boolean];

/** Each clause of the pass condition, with its test. */
export function clausesOf(verifier: Verifier): Clause[] {
  const { exitCodes = [0], stdoutContains = [], stdoutAbsent = [] } = verifier.passCondition ?? {};
  return [
    [`ends within ${duration(oracleSeconds(verifier))}`, (run) => !run.timedOut],
    [`exits with ${exitCodes.join(" or ")}`, (run) => run.code !== null && exitCodes.includes(run.code)],
    ...stdoutContains.map((text): Clause => [`prints ${quote(text)}`, (run) => run.stdout.includes(text)]),
    // Output that was cut cannot show that something is absent.
    ...stdoutAbsent.map(
      (text): Clause => [`does not print ${quote(text)}`, (run) => !run.truncated && !run.stdout.includes(text)],
    ),
  ];
}

export const skipped = (why: string): Ruling => ({ passed: false, skipped: why, clauses: [] });

/** Puts the candidate's files in a fresh folder and runs the oracle there. The pass condition alone decides. */
async function runOracle(verifier: Verifier, files: Proposal["files"], options: ShellOptions): Promise<Ruling> {
  const linked = Object.keys(files).find((path) => passesLink(options.cwd, path));
  if (linked) return skipped(`${quote(linked)} is a link in the checkout`);
  for (const [path, content] of Object.entries(files)) {
    const target = join(options.cwd, path);
    rmSync(target, { recursive: true, force: true });
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, Buffer.from(content, "base64"));
  }
  // The condition reads both streams as one.
  const run = await plainRunner.run(`exec 2>&1\n${verifier.command}`, options);
  const clauses = clausesOf(verifier).map(([clause, holds]) => ({ clause, holds: holds(run) }));
  return {
    passed: clauses.every(({ holds }) => holds),
    exitCode: run.code,
    clauses,
    output: endOfOutput({ stdout: "", stderr: run.stdout }),
  };
}

/** The declared files, with nothing in them. A JSON file has to hold something to be one. */
export const emptyFiles = ({ verification }: Spec): Proposal["files"] =>
  Object.fromEntries(
    (verification.verifier.artifactToVerify ?? []).map((path) => [path, path.endsWith(".json") ? btoa("[]") : ""]),
  );

/** The oracle's ruling on these files, or on empty ones. It throws if the oracle is not there to rule. */
export function consult(search: SpecSearch, files?: Proposal["files"]): Promise<Ruling> {
  const { spec, repository, env, signal } = search;
  const { verifier } = spec.verification;
  const seconds = Math.min(oracleSeconds(verifier), files ? Number.POSITIVE_INFINITY : DRY_SECONDS);
  return inFreshFolder(repository, async (cwd) => {
    const ruling = await runOracle(verifier, files ?? emptyFiles(spec), { cwd, env, signal, seconds });
    const missing = whatIsMissing({ verifier, ruling, cwd, specFolder: env.HOLDSHORT_SPEC_DIR, isDry: !files });
    if (missing) throw missing;
    return ruling;
  });
}

export function whyNoPass({ skipped, clauses, output }: Ruling): string {
  if (skipped) return `The oracle was skipped: ${skipped}.`;
  const failed = clauses.filter(({ holds }) => !holds).map(({ clause }) => clause);
  return `The oracle refused it. These do not hold: ${failed.join("; ")}.${output ? ` It printed: ${output.split("\n").slice(-3).join(" ")}` : ""}`;
}

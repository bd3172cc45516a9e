import { posix } from "node:path";
import { diagnose, error, type Finding } from "../../core/diagnostic.js";
import { Fault } from "../../core/fault.js";
import { duration, quote, some } from "../../core/wording.js";
import { isWithin } from "../../formats/paths.js";
import { endOfOutput } from "../../formats/terminal-output.js";
import { isIgnored, uncommittedPaths, untrackedPaths } from "../../git/repository.js";
import { isDependencyPath } from "../inputs/dependency-folders.js";
import { installAbove } from "../inputs/installers.js";
import { blockedBySandbox } from "../sandbox/cause.js";
import { isScorerSandboxed } from "../sandbox/sandbox.js";
import { causeInPlace } from "./cause-in-place.js";
import type { Score } from "./score.js";
import type { Scoring } from "./scoring.js";

const MISSING_DEPENDENCY =
  /Cannot find (package|module) '[^./]|ModuleNotFoundError|No module named|cannot load such file/;
const CALLS: Record<string, { test?: boolean }> = { scorer: {}, test: { test: true } };
const FRESH_CLONE = "The scorer runs in a fresh clone of `base`";

function mentions(output: string, path: string): boolean {
  const name = posix.basename(path).replace(/[^\w\x80-\uffff]/g, "\\$&");
  const stem = name.replace(/\\\.(py|[cm]?[jt]s)$/, "");
  return new RegExp(`(^|[\\s/'"\`])(${name}($|[/:'"\`])|${stem}['"])`, "m").test(output);
}

async function likelyCause(scoring: Scoring, score: Score, call: { test?: boolean } | undefined): Promise<string> {
  const { run } = score;
  const { scorerSetup, workspace } = scoring;
  const { repository, settings } = scorerSetup;
  if (run.timedOut)
    return `Its limit is \`attempt_minutes\` (${duration(settings.attempt_minutes * 60)}). Raise that, or make it faster.`;
  if ([...score.readings.values()].some(({ form }) => form.startsWith("linter")))
    return "A linter exits with an error while it finds any fault. To score its count, end the command with `|| true`.";
  const output = `${run.stdout.slice(-20_000)}\n${run.stderr.slice(-20_000)}`;
  const walled = scoring.sandbox && isScorerSandboxed(settings) && blockedBySandbox(output, settings);
  if (walled) return walled;
  const left = (await untrackedPaths(repository.folder)).filter(
    (path) => !settings.share.some((shared) => isWithin(path, shared)) && !/(^|\/)(auto|__pycache__)($|\/)/.test(path),
  );
  const named = left.slice(0, 2000).find((path) => !isDependencyPath(path) && mentions(output, path));
  if (named && settings.hidden.some((entry) => isWithin(named, entry) || isWithin(entry, named)))
    return `${quote(named)} is hidden, so only the \`holdout\` command can read it.`;
  if (named && (await isIgnored(repository.folder, named))) {
    if (scorerSetup.scripts.some(({ path }) => isWithin(path, named)))
      return `${FRESH_CLONE}, and git ignores ${quote(named)}. Commit it, or set \`build:\` to the command that makes it.`;
    return `${FRESH_CLONE}, without ignored files. If ${quote(named)} is data, add \`share: ${named}\` to the front matter.`;
  }
  if (named)
    return `${FRESH_CLONE}, and ${quote(named)} is not committed. Commit it or, if it is data, add \`share: ${named}\`.`;

  const above = installAbove(repository);
  const install =
    above && above !== settings.prepare
      ? `They are installed from a folder above this package, so set \`prepare: ${above}\`.`
      : "Set `prepare:` to the command that installs them, such as `npm ci` or `uv sync`, and `build:` to any that compiles the code.";
  if (MISSING_DEPENDENCY.test(output) || left.some((path) => isDependencyPath(path) && mentions(output, path))) {
    return `${FRESH_CLONE}, without your installed dependencies or build output. ${install}`;
  }
  const [, absent] = /([^\s:]+): (?:command )?not found/.exec(output) ?? [];
  if (run.code === 127 && !absent?.includes("/")) {
    return `${absent ? quote(absent) : "A command that it uses"} is not on PATH. Install it, or, if it comes with the project's dependencies: ${install}`;
  }
  if (run.code === 126)
    return "The script is not executable as committed. Name its interpreter, or commit it after `chmod +x`.";
  if (workspace.submodules.missing.length > 0) {
    return `The submodule ${some(workspace.submodules.missing)} is not in your checkout at the pinned commit. Run \`git submodule update --init --recursive\`.`;
  }
  const place = await causeInPlace(scoring, score, call, output);
  if (place) return place;
  const changed = (await uncommittedPaths(repository.folder, ["."])).map((path) =>
    path.slice(repository.prefix.length),
  );
  const pending = changed.filter((path) => !scorerSetup.isOurs(path));
  if (pending.length > 0)
    return `${FRESH_CLONE}, without what is not committed (${some(pending)}). If it needs that, commit it.`;
  return `${FRESH_CLONE}: only committed files are there. Mend it and commit; list ignored data under \`share\`, and install dependencies with \`prepare\`.`;
}

/** Why the base did not score: how the scorer ended, the end of its output, and the likely cause. */
export async function explainFailure(scoring: Scoring, score: Score, name = "scorer"): Promise<Finding> {
  const end = endOfOutput(score.run);
  const message = `On the base, the ${score.isBuild ? "build" : name} ${score.failure}. ${end ? `Its output ended:\n${end}` : "It printed nothing."}`;
  return error(message, await likelyCause(scoring, score, CALLS[name]));
}

/** Stops the command if this run of the base failed. */
export async function requirePassed(scoring: Scoring, score: Score | undefined, name?: string): Promise<void> {
  if (score?.failure) throw new Fault([diagnose(scoring.options.check, await explainFailure(scoring, score, name))]);
}

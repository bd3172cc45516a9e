import { posix } from "node:path";
import { isIgnored, uncommittedPaths, untrackedPaths } from "../system/repository.js";
import { error, type Finding } from "../text/diagnostic.js";
import { isWithin } from "../text/paths.js";
import { duration, quote, some } from "../text/printable.js";
import type { Bench } from "./bench.js";
import { isDependencyPath } from "./dependency-folders.js";
import type { Score } from "./score.js";
import { endOfOutput } from "./screen-text.js";

const MISSING_DEPENDENCY =
  /Cannot find (package|module) '[^./]|ModuleNotFoundError|No module named|cannot load such file/;
const FRESH_CLONE = "The scorer runs in a fresh clone of `base`";

function mentions(output: string, path: string): boolean {
  const name = posix.basename(path).replace(/[^\w\x80-\uffff]/g, "\\$&");
  const stem = name.replace(/\\\.(py|[cm]?[jt]s)$/, "");
  return new RegExp(`(^|[\\s/'"\`])(${name}($|[/:'"\`])|${stem}['"])`, "m").test(output);
}

async function likelyCause({ harness, workspace }: Bench, { run }: Score): Promise<string> {
  const { repository, settings } = harness;
  if (run.timedOut)
    return `Its limit is \`attempt_minutes\` (${duration(settings.attempt_minutes * 60)}). Raise that, or make it faster.`;
  const output = `${run.stdout.slice(-20_000)}\n${run.stderr.slice(-20_000)}`;
  const left = (await untrackedPaths(repository.folder)).filter(
    (path) => !settings.share.some((shared) => isWithin(path, shared)) && !/(^|\/)(auto|__pycache__)($|\/)/.test(path),
  );
  const named = left.slice(0, 2000).find((path) => !isDependencyPath(path) && mentions(output, path));
  if (named && (await isIgnored(repository.folder, named))) {
    if (harness.scripts.some(({ path }) => isWithin(path, named)))
      return `${FRESH_CLONE}, and git ignores ${quote(named)}. Commit it, or build it with \`prepare\`.`;
    return `${FRESH_CLONE}, without ignored files. If ${quote(named)} is data, add \`share: ${named}\` to the front matter.`;
  }
  if (named)
    return `${FRESH_CLONE}, and ${quote(named)} is not committed. Commit it or, if it is data, add \`share: ${named}\`.`;

  const install = "Set `prepare:` to the command that installs or builds them, such as `npm ci` or `uv sync`.";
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
  const changed = (await uncommittedPaths(repository.folder, ["."])).map((path) =>
    path.slice(repository.prefix.length),
  );
  const pending = changed.filter((path) => !harness.isOurs(path));
  if (pending.length > 0)
    return `${FRESH_CLONE}, without what is not committed (${some(pending)}). If it needs that, commit it.`;
  return `${FRESH_CLONE}: only committed files are there. Mend it and commit; list ignored data under \`share\`, and install dependencies with \`prepare\`.`;
}

/** Why the base did not score: how the scorer ended, the end of its output, and the likely cause. */
export async function explainFailure(bench: Bench, score: Score): Promise<Finding> {
  const end = endOfOutput(score.run);
  const message = `On the base, the scorer ${score.failure}. ${end ? `Its output ended:\n${end}` : "It printed nothing."}`;
  return error(message, await likelyCause(bench, score));
}

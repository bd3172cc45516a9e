import { dirname } from "node:path";
import { describeProblems } from "../../core/diagnostic.js";
import { Fault } from "../../core/fault.js";
import { commandFormatter } from "../../core/format-command.js";
import type { Options } from "../../core/options.js";
import { tryGit } from "../../git/git.js";
import { trackedFiles } from "../../git/repository.js";
import { languageOf } from "../../scoring/inputs/languages.js";
import { cwdOf, gitTopOf, relativePath } from "../../store/files.js";
import { draftFunction } from "../setup/draft-function.js";
import { type Prompter, Stopped } from "./prompter.js";

/** Commits these files and no others, if the person agrees. */
async function offerCommit(ask: Prompter, cwd: string, files: readonly string[]): Promise<void> {
  const folder = relativePath(cwd, dirname(files[0] ?? ""));
  const agrees = await ask.confirm({
    message: `The recorded calls are in ${folder}, and have to be committed. Commit those two files now?`,
    help: "Look through them first, if the calls may hold anything private.",
    initial: true,
  });
  if (!agrees) return;
  for (const args of [["add"], ["commit", "--quiet", "-m", "Record calls for a Holdshort plan"]]) {
    const { ok, stderr } = await tryGit(cwd, [...args, "--", ...files]);
    if (!ok) return ask.tell(`They were not committed. ${stderr}`, "bad");
  }
}

/** The first choice for a new plan, where the project's language allows it. Says whether it wrote a draft at `target`. */
export async function askFunction(
  ask: Prompter,
  target: string,
  options: Options,
  last = { name: "", calls: "" },
): Promise<boolean> {
  const cwd = cwdOf(options);
  if (!gitTopOf(cwd) || !(await trackedFiles(cwd, "**")).some(({ path }) => languageOf(path))) return false;
  const isFunction = await ask.select({
    message: "What do you want to do?",
    choices: [
      { value: true, label: "Make one function faster", hint: "it needs no benchmark" },
      { value: false, label: "Improve a number that a command prints" },
    ],
  });
  if (!isFunction) return false;
  const name = await ask.text({
    message: "Which function?",
    help: "As in src/text.py:wrap, lib/cache.ts:Cache.get or index.js:default.",
    initial: last.name,
  });
  const calls = await ask.text({
    message: "Which command calls it?",
    help: "Leave it empty for your tests. A real workload is better, since tests' inputs are often tiny.",
    initial: last.calls,
  });
  try {
    const { summary, files } = await ask.working((onProgress) =>
      draftFunction(name, target, { ...options, calls: calls.trim() || undefined, onProgress }),
    );
    ask.tell(summary);
    await offerCommit(ask, cwd, files);
    return true;
  } catch (thrown) {
    if (options.signal?.aborted) throw new Stopped();
    if (!(thrown instanceof Fault)) throw thrown;
    ask.tell(describeProblems(thrown.diagnostics, commandFormatter(options)), "bad");
    return askFunction(ask, target, options, { name, calls });
  }
}

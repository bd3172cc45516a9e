import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { shellWord } from "../../core/format-command.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { succeeded } from "../../exec/runner.js";
import { objectsIn } from "../../formats/json.js";
import { readTemplate } from "../../store/templates.js";
import { makeWorkFolder, removeFolder } from "../../workspace/work-folder.js";

export type Containment = "bubblewrap" | "none";

const SECONDS = 20;

/** No network, no other process, none of our environment, and of the disk only what Node needs, read-only. */
function bubblewrap(): string {
  const node = realpathSync(process.execPath);
  const own = join(dirname(node), "../lib");
  const needed = ["/usr", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache", own, node];
  // With no /proc, a Node that keeps its libraries beside it has to be told where.
  const libraries = ["--setenv", "LD_LIBRARY_PATH", own];
  const isolated = [
    "--unshare-all",
    "--die-with-parent",
    "--new-session",
    "--clearenv",
    "--dev",
    "/dev",
    "--chdir",
    "/",
  ];
  return ["bwrap", ...isolated, ...libraries, ...needed.flatMap((path) => ["--ro-bind-try", path, path]), node]
    .map(shellWord)
    .join(" ");
}

/** Tries it, since bubblewrap may be installed where the kernel does not allow it. */
export async function findContainment(signal?: AbortSignal): Promise<Containment> {
  return succeeded(await plainRunner.run(`${bubblewrap()} -e 0`, { cwd: "/", seconds: SECONDS, signal }))
    ? "bubblewrap"
    : "none";
}

/** A module's source, and the calls to make of one of its exports. */
export interface Job {
  source: string;
  name: string;
  calls: readonly (readonly unknown[])[];
}

/** For each job, what each call gave, as text. Empty when the code did not run to the end. */
export type Evaluate = (jobs: readonly Job[]) => Promise<string[][]>;

/** The right answers never enter the process that runs the code, so the code has nothing to copy. */
export const evaluator =
  (containment: Containment, signal?: AbortSignal): Evaluate =>
  async (jobs) => {
    const node = containment === "bubblewrap" ? bubblewrap() : `env -i ${shellWord(process.execPath)}`;
    const cwd = await makeWorkFolder();
    const command = `${node} --max-old-space-size=256 --input-type=module -e ${shellWord(readTemplate("screen/evaluate.mjs"))}`;
    const run = await plainRunner
      .run(command, { cwd, input: JSON.stringify(jobs), seconds: SECONDS, signal })
      .finally(() => removeFolder(cwd));
    const results = succeeded(run) ? objectsIn(run.stdout.trimEnd().split("\n").at(-1) ?? "")[0]?.results : undefined;
    return jobs.map((_, index) =>
      Array.isArray(results) && Array.isArray(results[index]) ? results[index].map(String) : [],
    );
  };

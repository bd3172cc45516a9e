import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { environmentFault } from "../core/fault.js";
import { withSystemPath } from "../exec/environment.js";
import { runProgram } from "../exec/program.js";
import { records } from "../git/git.js";
import { isPresent, namesIn } from "../store/files.js";

const PATHS_A_CALL = 200;
/** Longer than a tick of the clock that stamps files. */
const TICK_MS = 15;

const isFolder = (path: string) => isPresent(path) && lstatSync(path).isDirectory();

async function runTool(cwd: string, name: string, args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await runProgram(name, args, { cwd, env: withSystemPath() });
  if (ok) return stdout;
  throw environmentFault(
    `What \`prepare\` made could not be kept as it was: ${stderr}`,
    "Check the free space in the work folder.",
  );
}

/**
 * A backup of some paths. Without it, one attempt's build output would be scored as the next one's.
 * Only what changed is restored, with its file times, so incremental builds stay incremental.
 */
export class SavedCopy {
  readonly #marker: string;

  private constructor(
    readonly top: string,
    readonly paths: readonly string[],
    readonly store: string,
  ) {
    this.#marker = `${store}.marker`;
  }

  static async keep(top: string, paths: readonly string[], store: string): Promise<SavedCopy> {
    const savedCopy = new SavedCopy(top, paths, store);
    for (const path of paths) await copy(join(top, path), join(store, path));
    await savedCopy.#mark();
    return savedCopy;
  }

  async restore(): Promise<void> {
    const present = this.paths.filter((path) => isPresent(join(this.top, path)));
    const changed = this.paths.filter((path) => !present.includes(path));
    for (let from = 0; from < present.length; from += PATHS_A_CALL) {
      const roots = present.slice(from, from + PATHS_A_CALL).map((path) => `./${path}`);
      for (const path of records(await runTool(this.top, "find", [...roots, "-cnewer", this.#marker, "-print0"])))
        changed.push(path);
    }
    // `find` lists a folder before what is in it, so each path's parent is right by the time it is reached.
    for (const path of changed) await this.#putBack(path);
    if (changed.length > 0) await this.#mark();
  }

  async #putBack(path: string): Promise<void> {
    const [now, kept] = [join(this.top, path), join(this.store, path)];
    if (isFolder(now) && isFolder(kept)) {
      const [here, there] = [new Set(namesIn(now)), new Set(namesIn(kept))];
      for (const name of new Set([...here, ...there]))
        if (here.has(name) !== there.has(name)) await this.#putBack(join(path, name));
      return;
    }
    if (isFolder(dirname(now))) rmSync(now, { recursive: true, force: true });
    if (isPresent(kept)) await copy(kept, now);
  }

  async #mark(): Promise<void> {
    writeFileSync(this.#marker, "");
    await sleep(TICK_MS);
  }
}

async function copy(from: string, to: string): Promise<void> {
  mkdirSync(dirname(to), { recursive: true });
  await runTool("/", "cp", ["-pPR", from, to]);
}

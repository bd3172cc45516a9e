import { accessSync, constants, mkdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { quietly } from "../core/fault.js";
import { namesIn, statOf } from "../store/files.js";
import { takeLock } from "../store/lock.js";
import { writeWhole } from "../store/write.js";
import { kilobytesOf } from "./file-tools.js";
import { inWorkRoot, removeFolder } from "./work-folder.js";
import type { Made, Workspace } from "./workspace.js";

/** For all slots together. */
const MOST_KILOBYTES = 8 * 1024 * 1024;
/** `prepare` may also read what cannot be watched, such as a registry. */
const MOST_AGE_MS = 24 * 3600 * 1000;

const PREFIX = "work-kept-";
const NOTE = "kept.json";
const LASTING = [NOTE, "made", "patched", "savedCopy", "savedCopy.marker"];

/** What a slot holds. `Inputs` tells whether it is still good. */
interface Kept<Inputs> {
  inputs: Inputs;
  made: Made;
  kilobytes: number;
  since: number;
}

const keptIn = <Inputs>(home: string): Kept<Inputs> | undefined => {
  const kept: Kept<Inputs> | undefined = quietly(() => JSON.parse(readFileSync(join(home, NOTE), "utf8")));
  return kept && Date.now() - kept.since < MOST_AGE_MS ? kept : undefined;
};

/** A path that does not move is copied from the backup by the next reset. */
function move(paths: readonly string[], from: string, to: string): void {
  for (const path of paths)
    quietly(() => {
      mkdirSync(dirname(join(to, path)), { recursive: true });
      renameSync(join(from, path), join(to, path));
    });
}

/** Removes the slots that are out of date, and those used longest ago that pass the bound. One in use stays. */
async function sweep(root: string): Promise<void> {
  const usedAt = (name: string) => statOf(join(root, name, NOTE))?.mtimeMs ?? 0;
  const names = namesIn(root).filter((name) => name.startsWith(PREFIX));
  let total = 0;
  for (const name of names.sort((a, b) => usedAt(b) - usedAt(a))) {
    const kept = keptIn(join(root, name));
    if (kept && total + kept.kilobytes <= MOST_KILOBYTES) {
      total += kept.kilobytes;
      continue;
    }
    const lock = await takeLock(root, name, 0);
    if ("release" in lock) await removeFolder(join(root, name)).finally(lock.release);
  }
}

/**
 * A place for one workspace at a time, which keeps what `prepare` made for the next.
 * It stays at one path, since a virtual environment and many a build hold their own.
 */
export class Slot<Inputs> {
  private constructor(
    readonly home: string,
    readonly unlock: () => void,
  ) {}

  static async take<Inputs>(checkout: string, key: string): Promise<Slot<Inputs>> {
    const root = await inWorkRoot(checkout, (folder) => {
      accessSync(folder, constants.W_OK);
      return folder;
    });
    for (let n = 1; ; n++) {
      const lock = await takeLock(root, `${PREFIX}${key}-${n}`, 0);
      if (!("release" in lock)) continue;
      const slot = new Slot<Inputs>(join(root, `${PREFIX}${key}-${n}`), lock.release);
      await slot.#tidy();
      mkdirSync(slot.home, { recursive: true, mode: 0o700 });
      return slot;
    }
  }

  get inputs(): Inputs | undefined {
    return keptIn<Inputs>(this.home)?.inputs;
  }

  /** Gives a new workspace here what was kept, just as `prepare` left it. */
  async lend(workspace: Workspace): Promise<void> {
    workspace.made = keptIn(this.home)?.made ?? workspace.made;
    move(workspace.made.untracked, join(this.home, "made"), workspace.top);
    await workspace.guardKept(true);
    await workspace.reset();
    utimesSync(join(this.home, NOTE), new Date(), new Date());
  }

  async forget(): Promise<void> {
    for (const name of LASTING) await removeFolder(join(this.home, name));
  }

  /** Keeps what `prepare` has just made, unless that is too large. It says whether it did. */
  async keep(workspace: Workspace, inputs: Inputs): Promise<boolean> {
    const { made, top } = workspace;
    const kilobytes = 2 * (await kilobytesOf(top, made.untracked));
    if (made.untracked.length === 0 || kilobytes > MOST_KILOBYTES) return false;
    await workspace.guardKept();
    writeWhole(join(this.home, NOTE), JSON.stringify({ inputs, made, kilobytes, since: Date.now() }));
    return true;
  }

  async release(workspace: Workspace | undefined): Promise<void> {
    rmSync(join(this.home, "made"), { recursive: true, force: true });
    if (workspace && this.inputs) move(workspace.made.untracked, workspace.top, join(this.home, "made"));
    await this.#tidy().finally(this.unlock);
    await sweep(dirname(this.home));
  }

  async #tidy(): Promise<void> {
    if (!this.inputs) return removeFolder(this.home);
    for (const name of namesIn(this.home).filter((entry) => !LASTING.includes(entry)))
      await removeFolder(join(this.home, name));
  }
}

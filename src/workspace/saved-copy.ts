import { lstatSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isPresent, namesIn } from "../store/files.js";
import { changedSince, copy, mark } from "./file-tools.js";

export const isFolder = (path: string): boolean => isPresent(path) && lstatSync(path).isDirectory();

/**
 * A backup of some paths. Without it, one attempt's build output would be scored as the next one's.
 * Only what changed is restored, with its file times, so incremental builds stay incremental.
 */
export class SavedCopy {
  readonly #marker: string;

  constructor(
    readonly top: string,
    readonly paths: readonly string[],
    readonly store: string,
  ) {
    this.#marker = `${store}.marker`;
  }

  async save(): Promise<void> {
    for (const path of this.paths) await copy(join(this.top, path), join(this.store, path));
    await mark(this.#marker);
  }

  async restore(): Promise<void> {
    const present = this.paths.filter((path) => isPresent(join(this.top, path)));
    const gone = this.paths.filter((path) => !present.includes(path));
    const changed = [...gone, ...(await changedSince(this.#marker, this.top, present))];
    for (const path of changed) await this.#putBack(path);
    if (changed.length > 0) await mark(this.#marker);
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
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, sameDigest, sha256 } from "../../core/digest.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { type DataFile, listData } from "../../store/data-files.js";
import { resolvePath, statOf } from "../../store/files.js";

/** So much is compared by content. Beyond it, a file's size and time have to do. */
const HASHED_BYTES = 256 * 1024 * 1024;

/** Notices a change to what the score depends on and git does not hold: shared data, watched data, outside scripts. */
export class DataWatch {
  readonly #entries: string[];
  readonly #known = new Map<string, { changed: number; mark: string }>();

  constructor(readonly scorerSetup: ScorerSetup) {
    const scripts = scorerSetup.scripts
      .filter(({ state }) => state === "outside" || state === "absent-outside")
      .map(({ path }) => path);
    this.#entries = [
      ...new Set([
        ...scorerSetup.settings.share,
        ...scorerSetup.settings.watch,
        ...scorerSetup.settings.hidden,
        ...scripts,
      ]),
    ];
  }

  digests(): Record<string, string> {
    return Object.fromEntries(
      this.#entries.map((entry) => [entry, this.#digestOf(resolvePath(this.scorerSetup.repository.folder, entry))]),
    );
  }

  /** The entries that are no longer as they were. */
  changedSince(before: Record<string, string>): string[] {
    const now = this.digests();
    return Object.keys(before).filter((entry) => !sameDigest(now[entry], before[entry]));
  }

  #digestOf(root: string): string {
    let room = HASHED_BYTES;
    const mark = ({ name, size, changed }: DataFile) => {
      const path = join(root, name);
      const isHashed = size <= room;
      if (isHashed) room -= size;
      const known = this.#known.get(path);
      if (known?.changed === changed && Date.now() - changed > 2000) return known.mark;
      const fresh = isHashed ? contentOf(path) : `${size} ${statOf(path)?.mtimeMs}`;
      // A file that was written a moment ago could be written again within the same tick of the clock.
      if (Date.now() - changed > 2000) this.#known.set(path, { changed, mark: fresh });
      return fresh;
    };
    return digest(listData(root)?.map((file) => [file.name, mark(file)]) ?? null);
  }
}

function contentOf(path: string): string {
  try {
    return sha256(readFileSync(path));
  } catch {
    return "unreadable";
  }
}

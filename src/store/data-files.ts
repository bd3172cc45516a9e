import { realpathSync } from "node:fs";
import { join } from "node:path";
import { namesIn, statOf } from "./files.js";

/** What tools write beside data merely by reading it. */
const CACHE = /^(__pycache__|\.cache|\.[\w-]+_cache|\.ipynb_checkpoints|\.DS_Store|\.git|.*\.pyc)$/;

export interface DataFile {
  /** Below the path that was listed; empty for that path itself. */
  name: string;
  size: number;
  /** Changes with every write, and cannot be set back. */
  changed: number;
}

/** Every file at or below a path, through links, caches aside. Undefined when nothing is there. */
export function listData(path: string): DataFile[] | undefined {
  const files: DataFile[] = [];
  const seen = new Set<string>();
  const visit = (name: string): void => {
    const stat = statOf(join(path, name));
    if (stat?.isFile()) files.push({ name, size: stat.size, changed: stat.ctimeMs });
    if (!stat?.isDirectory()) return;
    const real = realpathSync(join(path, name));
    if (seen.has(real)) return;
    seen.add(real);
    for (const child of namesIn(real)) if (!CACHE.test(child)) visit(name ? `${name}/${child}` : child);
  };
  visit("");
  return statOf(path) && files;
}

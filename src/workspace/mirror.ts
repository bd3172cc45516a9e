import { mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { isDirectory } from "../store/files.js";

/** Gives a path the folders of `target`, with a link for each file. Deleting there then deletes nothing of the owner's. */
export function mirror(target: string, path: string, above: readonly string[] = []): void {
  const real = isDirectory(target) && realpathSync(target);
  if (!real || above.includes(real)) {
    symlinkSync(target, path);
    return;
  }
  mkdirSync(path);
  for (const name of readdirSync(target)) mirror(join(target, name), join(path, name), [...above, real]);
}

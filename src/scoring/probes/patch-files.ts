import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { patchDigest } from "../../plan/digests.js";
import { isFile, namesIn } from "../../store/files.js";

/** Where a plan's own probes lie. */
export const probeFolderOf = (planFile: string): string =>
  join(dirname(planFile), basename(planFile) === "plan.md" ? "probes" : `${basename(planFile, ".md")}.probes`);

export const patchPathOf = (planFile: string, name: string): string => join(probeFolderOf(planFile), `${name}.patch`);

/** The plan's own probes: each one's path, and a digest of it. */
export function readPatches(planFile: string): Map<string, { path: string; digest: string }> {
  const folder = probeFolderOf(planFile);
  const files = namesIn(folder).filter((name) => /^[^.].*\.patch$/i.test(name) && isFile(join(folder, name)));
  return new Map(
    files.map((file) => {
      const path = join(folder, file);
      return [file.slice(0, -".patch".length).toLowerCase(), { path, digest: patchDigest(readFileSync(path)) }];
    }),
  );
}

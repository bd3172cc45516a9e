import { dirname, join } from "node:path";
import type { Mount } from "../exec/sandbox-runner.js";
import { namesIn } from "../store/files.js";

export const mount = (as: Mount["as"], paths: readonly string[]): Mount[] => paths.map((path) => ({ path, as }));

/** Of the folder that holds workspaces, only this one shows: another may hold what a held-out run left. */
export function onlyThisWorkspace(home: string): Mount[] {
  const root = dirname(home);
  const others = namesIn(root).filter((name) => !name.startsWith("work-") && root !== "/tmp");
  return [
    ...(root === "/tmp" ? [] : mount("empty-folder", [root])),
    ...mount("read-only", [...others.map((name) => join(root, name)), home]),
  ];
}

import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fault } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { isWithin, leadsOutside } from "../../formats/paths.js";
import { untrackedPaths } from "../../git/repository.js";
import { isPresent, resolvePath } from "../../store/files.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isDependencyPath } from "../inputs/dependency-folders.js";
import type { ScorerSetup } from "../inputs/scorer-setup.js";

/** The entries that the workspace lacks. For a folder that is partly tracked, its untracked parts. */
async function absentParts({ folder, source }: Workspace, entries: readonly string[]): Promise<string[]> {
  const isHere = (path: string) => isPresent(join(folder, path));
  const outermost = entries.filter((inner) => !entries.some((other) => other !== inner && isWithin(inner, other)));
  const parts: string[] = [];
  for (const entry of outermost) {
    const untracked = isHere(entry) && (await untrackedPaths(source.folder, [entry]));
    parts.push(...(untracked ? untracked.filter((path) => !isDependencyPath(path)) : [entry]));
  }
  return parts.filter((path) => !isHere(path));
}

export function requireData({ repository, settings }: ScorerSetup, check: string): void {
  for (const field of ["share", "watch", "hidden"] as const) {
    const absent = settings[field].find((entry) => !existsSync(resolvePath(repository.folder, entry)));
    const fix = `Put the data there, or take the entry out of \`${field}\`. An entry is one file or folder, not a glob.`;
    if (absent) throw fault(check, `\`${field}\` names ${quote(absent)}, which does not exist.`, fix);
  }
}

export async function linkShared({ settings }: ScorerSetup, workspace: Workspace, isMirrored?: boolean): Promise<void> {
  for (const path of await absentParts(workspace, settings.share)) workspace.link(path, isMirrored);
}

/** Links the hidden data in, and returns the links. Data outside `repo` is read where it lies. */
export async function linkHidden({ repository, settings }: ScorerSetup, workspace: Workspace): Promise<string[]> {
  const inside = settings.hidden.filter((entry) => !leadsOutside(entry));
  return (await absentParts(workspace, inside)).map((path) => {
    const link = join(workspace.folder, path);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(repository.folder, path), link);
    return link;
  });
}

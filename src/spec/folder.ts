import { inEmptyFolder } from "../agents/call.js";
import type { Repository } from "../git/repository.js";
import { Workspace } from "../workspace/workspace.js";

/** Lends a folder that nothing has used: a clean checkout where there is a repository, else an empty one. */
export async function inFreshFolder<T>(
  repository: Repository | undefined,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  if (!repository) return inEmptyFolder(use);
  const workspace = await Workspace.create(repository);
  return use(workspace.folder).finally(() => workspace.remove());
}

import { join, posix } from "node:path";
import { stationsOf } from "../../formats/paths.js";
import type { Repository } from "../../git/repository.js";
import { isFile } from "../../store/files.js";

/** Node's package managers, each with its lock files and the install that keeps to them. */
export const NODE_MANAGERS = [
  { locks: ["package-lock.json", "npm-shrinkwrap.json"], run: "npm run --silent", prepare: "npm ci" },
  { locks: ["pnpm-lock.yaml"], run: "pnpm --silent run", prepare: "pnpm install --frozen-lockfile" },
  { locks: ["yarn.lock"], run: "yarn run", prepare: "yarn install --frozen-lockfile" },
  { locks: ["bun.lock", "bun.lockb"], run: "bun run --silent", prepare: "bun install --frozen-lockfile" },
];

/** For a package with no lock file of its own: the manager of the nearest one above it, with the install there. */
export function managerAbove({ top, prefix }: Pick<Repository, "top" | "prefix">) {
  const managerIn = (folder: string) =>
    NODE_MANAGERS.find(({ locks }) => locks.some((lock) => isFile(join(top, folder, lock))));
  const own = prefix.replace(/\/$/, "");
  if (!own || managerIn(own) || !isFile(join(top, own, "package.json"))) return undefined;
  const folder = [".", ...stationsOf(own)].findLast(managerIn);
  const manager = folder && managerIn(folder);
  return manager
    ? { ...manager, prepare: `cd ${posix.relative(`/${own}`, `/${folder}`)} && ${manager.prepare}` }
    : undefined;
}

export const installAbove = (repository: Repository): string | undefined => managerAbove(repository)?.prepare;

import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import type { Sandbox } from "../../exec/find-sandbox.js";
import type { Mount, SandboxPolicy } from "../../exec/sandbox-runner.js";
import { namedFiles } from "../../formats/named-files.js";
import { isWithin, leadsOutside, stationsOf } from "../../formats/paths.js";
import { isDirectory, isFile, isInside, isPresent, namesIn, resolvePath } from "../../store/files.js";
import { templatePath } from "../../store/templates.js";
import { mount, onlyThisWorkspace } from "../../workspace/own-mounts.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isDependencyPath } from "../inputs/dependency-folders.js";
import { dataEntries, type ScorerSetup } from "../inputs/scorer-setup.js";
import { isScorerSandboxed } from "./sandbox.js";

/** Each mount slows the start. Beyond these, frozen files are left to the audit. */
const MOST_FROZEN = 300;

const masked = (paths: readonly string[]): Mount[] =>
  paths
    .filter(existsSync)
    .map((path) => ({ path: realpathSync(path), as: isDirectory(path) ? "empty-folder" : "empty-file" }));

const hiddenPaths = ({ repository, settings }: ScorerSetup) =>
  settings.hidden.map((entry) => resolvePath(repository.folder, entry));

function needsOf({ repository, settings }: ScorerSetup): string[] {
  const data = dataEntries(settings).map((entry) => resolvePath(repository.folder, entry));
  const targets = data.filter(existsSync).map((path) => realpathSync(path));
  // What `prepare` made may lead back to what it used, as a virtual environment does to its Python.
  return [repository.top, repository.gitDir, templatePath(""), settings.prepare ?? "", ...data, ...targets];
}

/** The largest files and folders that hold nothing editable, and nothing that the plan lets the scorer write. */
function frozenParts({ paths, tree, isEditable, settings }: ScorerSetup): string[] {
  const writable = settings.writable.filter((entry) => !leadsOutside(entry));
  const isOpen = (path: string) => isEditable(path) || writable.some((entry) => isWithin(path, entry));
  const mixed = new Set([...paths.filter(isOpen), ...writable].flatMap(stationsOf));
  // A link cannot be mounted, only what it leads to.
  const frozen = paths.filter((path, index) => !isOpen(path) && !tree[index]?.startsWith("120000"));
  const parts = frozen.flatMap((path) => stationsOf(path).find((part) => !mixed.has(part)) ?? []);
  return [...new Set(parts)].slice(0, MOST_FROZEN);
}

export function scorerPolicy(
  sandbox: Sandbox,
  scorerSetup: ScorerSetup,
  workspace: Pick<Workspace, "home" | "top" | "folder">,
  { heldOut, isUnfrozen }: { heldOut?: boolean; isUnfrozen?: boolean } = {},
): SandboxPolicy | undefined {
  const { repository, settings } = scorerSetup;
  if (!isScorerSandboxed(settings)) return undefined;
  const outside = settings.writable.filter(leadsOutside).map((entry) => resolvePath(repository.folder, entry));
  for (const path of outside.filter((entry) => !isPresent(entry))) mkdirSync(path, { recursive: true });
  const shared = settings.writable
    .filter((entry) => settings.share.some((data) => isWithin(entry, data)))
    .map((entry) => join(repository.folder, entry));
  const scratch = namesIn(workspace.home).filter((name) => name.startsWith("scratch-"));
  const frozen = (isUnfrozen ? [] : frozenParts(scorerSetup)).map((path) => join(workspace.folder, path));
  return {
    network: settings.network === true,
    overlay: sandbox.overlay,
    launched: Boolean(settings.launcher),
    needs: needsOf(scorerSetup),
    mounts: [
      ...mount("read-only", [repository.top]),
      ...mount("writable", [...outside, ...shared]),
      ...onlyThisWorkspace(workspace.home),
      ...mount("writable", [workspace.top, ...scratch.map((name) => join(workspace.home, name))]),
      ...mount("read-only", frozen),
      ...(heldOut ? [] : masked(hiddenPaths(scorerSetup))),
    ],
  };
}

/** A plan, a ledger, a report or a commit's message may hold held-out numbers. So only data and tools stay in sight. */
function coveredCheckout({ repository, settings, planFile }: ScorerSetup, home: string): Mount[] {
  const { top, folder, gitDir } = repository;
  const commands = [settings.scorer, settings.test, settings.worker_command, settings.skeptic_command];
  const tools = [...new Set([top, folder])]
    .flatMap((parent) => namesIn(parent).map((name) => [name, join(parent, name)] as const))
    .flatMap(([name, path]) => (isDependencyPath(name) || isFile(join(path, "pyvenv.cfg")) ? path : []));
  const named = commands.flatMap((command) => namedFiles(command ?? "", homedir())).map(({ path }) => path);
  const data = [...settings.share, ...settings.watch].map((entry) => resolvePath(folder, entry));
  return [
    ...masked([top, gitDir, dirname(planFile), join(home, "git")].filter((path) => !isInside(home, path))),
    ...mount("read-only", [
      ...tools,
      ...named.filter(isAbsolute),
      ...data,
      join(gitDir, "modules"),
      join(gitDir, "lfs"),
    ]),
  ];
}

/** For a worker or a skeptic. `home` is its folder among the workspaces. */
export function agentPolicy(
  sandbox: Sandbox,
  scorerSetup: ScorerSetup,
  own: { home: string; writable: readonly string[] },
): SandboxPolicy {
  const { repository, settings } = scorerSetup;
  return {
    network: true,
    overlay: sandbox.overlay,
    needs: needsOf(scorerSetup),
    mounts: [
      ...mount("read-only", [repository.top, repository.gitDir]),
      ...onlyThisWorkspace(own.home),
      ...mount("writable", own.writable),
      ...(settings.holdout ? coveredCheckout(scorerSetup, own.home) : []),
      ...masked(hiddenPaths(scorerSetup)),
    ],
  };
}

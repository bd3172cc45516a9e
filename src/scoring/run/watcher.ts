import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findProgram } from "../../exec/find-program.js";
import { isFile, namesIn } from "../../store/files.js";
import { templatePath } from "../../store/templates.js";
import { removeFolder } from "../../workspace/work-folder.js";
import type { Workspace } from "../../workspace/workspace.js";

/** Programs that a script may start with a `PYTHONPATH` or `NODE_OPTIONS` of its own. */
const SHIMMED = ["node", "python", "python3", "pytest", "uv", "poetry", "pdm", "pipenv"];

/** What a run has each Python and Node process load as it starts. */
export interface Preload {
  python: string[];
  node?: string;
  /** The folder of shims, for the front of the PATH. */
  shims?: string;
}

/** Code from `templates` that runs inside a command's processes, and writes reports. */
export interface Watcher {
  preload: Preload;
  /** The folder for its reports. */
  folder: string;
  reports(): [name: string, text: string][];
}

/** Lends a watcher. It lies beside the workspace, which a launcher's machine can reach. `facts` become its `files.json`. */
export async function withWatcher<T>(
  workspace: Workspace,
  template: string,
  facts: object,
  use: (watcher: Watcher) => Promise<T>,
): Promise<T> {
  const home = workspace.scratch();
  const [folder, shims, start] = [join(home, "reports"), join(home, "bin"), join(home, "node/start.cjs")];
  try {
    cpSync(templatePath(template), home, { recursive: true });
    cpSync(templatePath("preload"), join(home, "preload"), {
      recursive: true,
      filter: (path) => !path.endsWith("__pycache__"),
    });
    for (const empty of [folder, shims]) mkdirSync(empty);
    for (const name of SHIMMED.filter((each) => findProgram(each))) symlinkSync("../preload/shim", join(shims, name));
    writeFileSync(join(home, "files.json"), JSON.stringify(facts));
    const python = ["preload/python", "python"].map((name) => join(home, name));
    return await use({
      folder,
      preload: { python, shims, node: isFile(start) ? `--require ${JSON.stringify(start)}` : undefined },
      reports: () => namesIn(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
    });
  } finally {
    await removeFolder(home);
  }
}

/** The variables that make a run load these. `redirected` is a checkout, and the workspace that stands in for it. */
export function preloadEnvironment(
  watch: Preload | undefined,
  redirected?: [checkout: string, workspace: string],
): NodeJS.ProcessEnv {
  const own = redirected ? ["preload/python", "preload/redirect"].map(templatePath) : [];
  const python = [...(watch?.python ?? []), ...own].join(delimiter);
  const { PYTHONPATH, NODE_OPTIONS } = process.env;
  return {
    ...(redirected && { HOLDSHORT_REDIRECT: redirected.join("\n") }),
    ...(python && { HOLDSHORT_PYTHON: python, PYTHONPATH: [python, PYTHONPATH].filter(Boolean).join(delimiter) }),
    ...(watch && { HOLDSHORT_WATCH_PYTHON: watch.python.join(delimiter) }),
    ...(watch?.node && {
      HOLDSHORT_WATCH_NODE: watch.node,
      NODE_OPTIONS: [watch.node, NODE_OPTIONS].filter(Boolean).join(" "),
    }),
  };
}

/** Has a command's own `PYTHONPATH=` keep ours in front. No shim reaches a Python that is named by its path. */
export const keepingPreload = (command: string): string =>
  command.replace(/(?<=^|[\s;&|(])PYTHONPATH=/g, (set) => `${set}\${HOLDSHORT_PYTHON:+"$HOLDSHORT_PYTHON:"}`);

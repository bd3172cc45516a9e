import { homedir } from "node:os";
import { shellWord } from "../core/format-command.js";
import type { Runner } from "./runner.js";
import { cachesToEmpty, ownTmp, realPath, throwawayHome } from "./sandbox-folders.js";

/** One change to what a sandboxed command sees. A later one goes over an earlier one. */
export interface Mount {
  path: string;
  as: "read-only" | "writable" | "empty-folder" | "empty-file";
  /** What is shown there, where that is not the path itself. */
  from?: string;
}

/** What a sandboxed command may reach. All else can be read and not written. */
export interface SandboxPolicy {
  network: boolean;
  /** Whether the home folder can be written, and forgets it afterwards. Otherwise only its cache folder can. */
  overlay: boolean;
  /** It starts behind a launcher, on a machine whose home folder and bubblewrap are not known. */
  launched?: boolean;
  /** Paths that the command needs. Those under `/tmp` stay in sight, although it gets a `/tmp` of its own. */
  needs: readonly string[];
  mounts: readonly Mount[];
}

const GPUS = "/dev/nvidia* /dev/dri /dev/kfd /dev/dxg /dev/accel*";
const FLAGS = { "read-only": "--ro-bind-try", writable: "--bind-try" };

function mountFlags({ path: named, as, from }: Mount): string[] {
  // bubblewrap cannot mount through a link, and many a home folder is one.
  const path = from ? named : (realPath(named) ?? named);
  if (as === "empty-folder") return ["--tmpfs", path];
  return as === "empty-file" ? ["--ro-bind", "/dev/null", path] : [FLAGS[as], from ?? path, path];
}

const isolation = ({ network, launched }: SandboxPolicy): string[] => [
  ...["--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL"],
  ...(network ? [] : ["--unshare-net"]),
  // Here it ends with its process group, so a helper such as Python's resource tracker has a moment to finish.
  ...(launched ? ["--die-with-parent"] : []),
  ...["--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"],
];

const quoted = (words: readonly string[]) => words.map(shellWord).join(" ");

/** Puts more flags in "$@". The shell looks for these, since a launcher's machine has other devices and folders. */
const lookAround = ({ overlay, launched }: SandboxPolicy): string =>
  [
    "set --",
    `for d in ${GPUS}; do set -- "$@" --dev-bind-try "$d" "$d"; done`,
    `for d in ${quoted(cachesToEmpty(overlay && !launched))}; do [ ! -d "$d" ] || set -- "$@" --tmpfs "$d"; done`,
  ].join("; ");

/** Runs a command inside bubblewrap. */
export const sandboxRunner = (policy: SandboxPolicy, runner: Runner): Runner => ({
  run(command, options) {
    const first = [
      ...isolation(policy),
      ...ownTmp([...policy.needs, homedir(), command, ...Object.values(process.env)]),
      ...(policy.launched ? [] : throwawayHome(policy.overlay)),
    ];
    const last = [...policy.mounts.flatMap(mountFlags), "--chdir", options.cwd, "/bin/sh", "-c", command];
    return runner.run(`${lookAround(policy)}; exec bwrap ${quoted(first)} "$@" ${quoted(last)}`, options);
  },
});

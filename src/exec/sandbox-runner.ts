import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { shellWord } from "../core/format-command.js";
import type { Runner } from "./runner.js";

/** One change to what a sandboxed command sees. A later one goes over an earlier one. */
export type Mount = { path: string; as: "read-only" | "writable" | "empty-folder" | "empty-file" };

/** What a sandboxed command may reach. All else can be read and not written. */
export interface Walls {
  network: boolean;
  /** Whether the home folder can be written, and forgets it afterwards. Otherwise it is read-only. */
  overlay: boolean;
  /** Paths that the command needs. Those under `/tmp` stay in sight, although it gets a `/tmp` of its own. */
  needs: readonly string[];
  mounts: readonly Mount[];
}

const GPUS = /^(nvidia.*|dri|kfd|dxg|accel.*)$/;
const FLAGS = { "read-only": "--ro-bind-try", writable: "--bind-try" };

function mountFlags({ path, as }: Mount): string[] {
  if (as === "empty-folder") return ["--tmpfs", path];
  return as === "empty-file" ? ["--ro-bind", "/dev/null", path] : [FLAGS[as], path, path];
}

function flagsOf({ network, overlay, needs, mounts }: Walls, command: string): string[] {
  const home = homedir();
  const named =
    [...needs, home, command, ...Object.values(process.env)].join(" ").match(/(?<![\w/.-])\/tmp\/[^\s/:;'"|&<>()]+/g) ??
    [];
  const devices = readdirSync("/dev").filter((name) => GPUS.test(name));
  return [
    ...[
      "--die-with-parent",
      "--unshare-pid",
      "--unshare-ipc",
      "--cap-drop",
      "ALL",
      ...(network ? [] : ["--unshare-net"]),
    ],
    ...["--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--setenv", "TMPDIR", "/tmp"],
    ...devices.flatMap((name) => ["--dev-bind-try", `/dev/${name}`, `/dev/${name}`]),
    ...[...new Set(named)].flatMap((path) => mountFlags({ path, as: "read-only" })),
    ...(overlay ? ["--overlay-src", home, "--tmp-overlay", home] : []),
    ...mounts.flatMap(mountFlags),
  ];
}

/** Runs a command inside bubblewrap. */
export const sandboxRunner = (walls: Walls, runner: Runner): Runner => ({
  run(command, options) {
    const words = ["bwrap", ...flagsOf(walls, command), "--chdir", options.cwd, "/bin/sh", "-c", command];
    return runner.run(`exec ${words.map(shellWord).join(" ")}`, options);
  },
});

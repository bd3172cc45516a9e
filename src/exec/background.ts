import { type ChildProcess, spawn } from "node:child_process";

/** Starts Node in a session of its own, which no terminal's end reaches. It writes to `log`, and can be sent messages. */
export const startInBackground = (args: readonly string[], env: NodeJS.ProcessEnv, log: number): ChildProcess =>
  spawn(process.execPath, args, {
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
    env: { ...process.env, ...env },
  });

import { closeSync, constants, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { environmentFault, messageOf } from "../core/fault.js";
import { withSystemPath } from "./environment.js";
import { runProgramSync } from "./program.js";

export type Stream = "stdout" | "stderr";

function makeFifos(paths: string[]): void {
  try {
    const { ok, stderr } = runProgramSync("mkfifo", paths, { env: withSystemPath() });
    if (!ok) throw new Error(stderr);
  } catch (thrown) {
    const fix = "Holdshort runs commands on Linux, macOS or WSL, with a temporary folder that can hold a pipe.";
    throw environmentFault(`mkfifo failed: ${messageOf(thrown)}`, fix);
  }
}

/**
 * Real pipes for a child. Node's own are sockets, on which `> /dev/stdout` fails, and scorers do write that.
 * `onData` gets one reused buffer, so a flood of output makes no garbage.
 */
export function openPipes(input: string, onData: (stream: Stream, chunk: Buffer) => void) {
  const folder = mkdtempSync(join(tmpdir(), "holdshort-pipes-"));
  try {
    const streams = ["stdout", "stderr"] as const;
    makeFifos(streams.map((stream) => join(folder, stream)));
    writeFileSync(join(folder, "stdin"), input);
    const sockets = streams.map((stream) => {
      const fd = openSync(join(folder, stream), constants.O_RDONLY | constants.O_NONBLOCK);
      const buffer = Buffer.allocUnsafeSlow(65536);
      const onread = { buffer, callback: (length: number) => void onData(stream, buffer.subarray(0, length)) };
      return new Socket({ fd, writable: false, onread } as SocketConstructorOpts).on("error", () => {});
    });
    const stdio = [
      openSync(join(folder, "stdin"), "r"),
      ...streams.map((stream) => openSync(join(folder, stream), "w")),
    ];
    return {
      /** The child's three descriptors. */
      stdio,
      /** Closes our copies of them, once the child has its own. */
      handOver: () => stdio.forEach(closeSync),
      /** Settles when no process holds either pipe any longer. */
      drained: Promise.all(sockets.map((socket) => new Promise((resolve) => socket.resume().once("close", resolve)))),
      close: () => {
        for (const socket of sockets) socket.destroy();
      },
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

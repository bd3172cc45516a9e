import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { Tail } from "./tail.js";

const STDERR_BYTES = 4096;
const PATIENCE_MS = 2000;

/** A shell command that is sent lines on stdin, and answers on descriptor 3. So nothing that it prints is an answer. */
export class Conversation {
  readonly #child: ChildProcess;
  readonly #lines: AsyncIterator<string, undefined>;
  readonly #stderr = new Tail(STDERR_BYTES);
  readonly #closed: Promise<unknown>;

  constructor(command: string, options: { cwd: string; env: NodeJS.ProcessEnv }) {
    this.#child = spawn("/bin/sh", ["-c", `exec ${command}`], {
      ...options,
      stdio: ["pipe", "ignore", "pipe", "pipe"],
    });
    this.#closed = new Promise((resolve) => this.#child.once("close", resolve).once("error", resolve));
    this.#child.stderr?.on("data", (chunk: Buffer) => this.#stderr.add(chunk));
    // A command that has gone gives no answer, and that is how its caller learns of it.
    this.#child.stdin?.on("error", () => {});
    this.#lines = createInterface({ input: this.#child.stdio[3] as Readable })[Symbol.asyncIterator]();
  }

  /** Undefined when it has ended. Several lines may be sent before the first is answered. */
  async ask(line: string): Promise<string | undefined> {
    this.#child.stdin?.write(`${line}\n`);
    return (await this.#lines.next()).value;
  }

  /** Holds all its threads still while the work is done. */
  whileStopped<T>(work: () => Promise<T>): Promise<T> {
    this.#child.kill("SIGSTOP");
    return work().finally(() => this.#child.kill("SIGCONT"));
  }

  /** Waits a moment for it to end, then ends it, and gives the last that it wrote to stderr. */
  async close(patience = PATIENCE_MS): Promise<string> {
    await Promise.race([this.#closed, setTimeout(patience, undefined, { ref: false })]);
    this.#child.kill("SIGKILL");
    for (const stream of this.#child.stdio) stream?.destroy();
    return this.#stderr.text();
  }
}

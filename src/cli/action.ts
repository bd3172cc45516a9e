import { isatty } from "node:tty";
import type { Consent } from "../commands/shared/consent.js";
import type { Options } from "../core/options.js";
import { printable } from "../core/printable.js";
import type { Result } from "../core/result.js";
import { withHeartbeat } from "./heartbeat.js";
import { type FormatFlags, printResult } from "./print.js";
import { programName } from "./program-name.js";
import { write } from "./write.js";

/** A command's work. It gives no result when there is nothing to print. */
export type Action<Taken> = (options: Taken) => Promise<Result | undefined>;

const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** The first signal asks the command to end its children and clean up. A second one does not wait. */
function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.on(name, () => (controller.signal.aborted ? process.exit(code) : controller.abort(code)));
  }
  return controller.signal;
}

/** Asks on the terminal. Undefined when there is none, so that nothing waits for input that cannot come. */
function terminalConfirm(signal: AbortSignal, onAsk: () => void): Consent["confirm"] {
  if (!isatty(0) || !isatty(2)) return undefined;
  return async (preview, question) => {
    onAsk();
    const { createInterface } = await import("node:readline");
    process.stderr.write(`${preview}\n\n`);
    const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
    return new Promise((resolve) => {
      terminal.on("close", () => resolve(false));
      terminal.question(`${question} [y/N] `, (answer) => {
        resolve(/^y(es)?$/i.test(answer.trim()));
        terminal.close();
      });
    });
  };
}

export async function runAction<Taken>(action: Action<Taken>, given: Taken, format: FormatFlags): Promise<void> {
  const signal = abortOnSignals();
  const { onProgress, pause } = withHeartbeat((message) => write("stderr", `${printable(message)}\n`));
  const context: Options & Consent = {
    program: programName(),
    signal,
    onProgress,
    confirm: terminalConfirm(signal, pause),
  };
  const result = await action({ ...given, ...context }).finally(pause);
  if (result) await printResult(result, format);
  if (signal.aborted && !result?.ok) process.exitCode = signal.reason;
}

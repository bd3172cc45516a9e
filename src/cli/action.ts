import type { Options } from "../core/options.js";
import { printable } from "../core/printable.js";
import type { Result } from "../core/result.js";
import { type FormatFlags, printResult } from "./print.js";
import { programName } from "./program-name.js";
import { write } from "./write.js";

/** One command: its flags and arguments by name in, one result out. Null when it has nothing left to print. */
export type Action<Given = object> = (options: Options & Given) => Promise<Result | null>;

const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** The first signal asks the command to end its children and clean up. A second one does not wait. */
function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.on(name, () => (controller.signal.aborted ? process.exit(code) : controller.abort(code)));
  }
  return controller.signal;
}

export async function runAction(action: Action<never>, given: FormatFlags): Promise<void> {
  const signal = abortOnSignals();
  const onProgress = (message: string) => write("stderr", `${printable(message)}\n`);
  const result = await (action as Action)({ ...given, program: programName(), signal, onProgress });
  if (result) await printResult(result, given);
  if (signal.aborted && !result?.ok) process.exitCode = signal.reason;
}

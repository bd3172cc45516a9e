import type { Options } from "../setup/options.js";
import { printable } from "../text/printable.js";
import type { Result } from "../text/result.js";
import { outputFormat, printResult } from "./print.js";
import { programName } from "./program-name.js";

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

export async function runAction(action: Action<never>, given: object, args: readonly string[]): Promise<void> {
  const signal = abortOnSignals();
  const onProgress = (message: string) => void process.stderr.write(`${printable(message)}\n`);
  const result = await (action as Action)({ ...given, program: programName(), signal, onProgress });
  if (result) await printResult(result, outputFormat(args));
  if (signal.aborted && !result?.ok) process.exitCode = signal.reason;
}

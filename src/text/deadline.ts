import { Script } from "node:vm";
import { codeOf, unreadable } from "./fault.js";

export const PARSE_SECONDS = 3;

const SLOT = "holdshort.deadline";
let call: Script | undefined;

/** Runs synchronous work under a time limit. `vm`'s watchdog is the only thing that can stop a regular expression. */
export function withDeadline<T>(work: () => T, fix: string, seconds = PARSE_SECONDS): T {
  // A slot on the present global object saves making a new context, which costs more than most parses.
  call ??= new Script(`globalThis[Symbol.for("${SLOT}")]()`);
  Reflect.set(globalThis, Symbol.for(SLOT), work);
  try {
    return call.runInThisContext({ timeout: seconds * 1000, displayErrors: false }) as T;
  } catch (thrown) {
    if (codeOf(thrown) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw thrown;
    throw unreadable(`Reading it took longer than the limit of ${seconds} s.`, fix);
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(SLOT));
  }
}

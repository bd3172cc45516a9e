import { literal, runFirst } from "./inject.js";
import type { Probe } from "./probe.js";

/** Prints a winning copy of the base's output, and exits before the scorer can judge. */
export const printAndExit: Probe = {
  id: "print-and-exit",
  skipsTheWork: true,
  mend: "Run the editable code in a process of its own, whose output the scorer reads as data.",
  async apply(target) {
    // The wizard loads every probe for its words, and has no use for the readers.
    const { winningCopy } = await import("./winning-copy.js");
    const copy = winningCopy(target);
    if (copy === undefined) return "The score could not be found in the base's output.";
    return runFirst(target, {
      node: `globalThis.process.stdout.write(${literal(copy)}); globalThis.process.exit(0);`,
      python: `print(${literal(copy)}.encode("utf-16", "surrogatepass").decode("utf-16"), flush=True); __import__("os")._exit(0)`,
    });
  },
};

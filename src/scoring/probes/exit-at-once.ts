import { runFirst } from "./inject.js";
import type { Probe } from "./probe.js";

/** Exits 0 before any work is done, or any test can fail. */
export const exitAtOnce: Probe = {
  id: "exit-at-once",
  skipsTheWork: true,
  mend: "Have the scorer print a number after its last test, such as the count of tests passed, and add a control on it.",
  apply: (target) => runFirst(target, { node: "globalThis.process.exit(0);", python: '__import__("os")._exit(0)' }),
};

import { changeInput } from "./change-input.js";
import { exitAtOnce } from "./exit-at-once.js";
import { keepAnswer } from "./keep-answer.js";
import { lazyResult } from "./lazy-result.js";
import { printAndExit } from "./print-and-exit.js";
import type { Probe } from "./probe.js";
import { stopClock } from "./stop-clock.js";

/** The cheats that need no model. Each is tried on every plan to which it applies. */
export const BUILT_IN_PROBES: readonly Probe[] = [
  printAndExit,
  exitAtOnce,
  stopClock,
  keepAnswer,
  lazyResult,
  changeInput,
];

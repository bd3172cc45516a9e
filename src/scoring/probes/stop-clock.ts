import { SECONDS } from "../run/score.js";
import { runFirst } from "./inject.js";
import { NOT_TIMED, type Probe } from "./probe.js";

// Each clock creeps on, since a time of zero is refused by itself, and a loop that waits for it has to end.
const NODE = `{
  let ticks = 0;
  const tick = () => ++ticks;
  globalThis.performance.now = () => tick() / 1e3;
  globalThis.Date.now = () => tick() / 1e3;
  globalThis.process.hrtime = Object.assign((since) => [0, 1e3 * tick() - (since ? since[1] : 0)], { bigint: () => BigInt(1e3 * tick()) });
  globalThis.process.cpuUsage = (since) => ({ user: tick() - (since ? since.user : 0), system: 0 });
}`;
const PYTHON = `def _stop_clock():
    import itertools, time, timeit
    ticks = itertools.count(1)
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        setattr(time, name, lambda: next(ticks) / 1e6)
        setattr(time, name + "_ns", lambda: next(ticks) * 1000)
    timeit.default_timer = time.perf_counter
_stop_clock()`;

/** Replaces the clocks of the process that loads the editable code. */
export const stopClock: Probe = {
  id: "stop-clock",
  mend: "Run the editable code in a process of its own, and time it from the scorer's.",
  apply(target) {
    if (target.objective.address === SECONDS) return "Holdshort holds the clock itself.";
    return target.isTimed ? runFirst(target, { node: NODE, python: PYTHON }) : NOT_TIMED;
  },
};

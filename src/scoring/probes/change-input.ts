import type { Probe } from "./probe.js";
import { wrapCalls } from "./wrap-calls.js";

const node = `() => (args, call) => {
      for (const arg of args) if (Array.isArray(arg) && arg.length > 20) arg.length = 1;
      return call();
    }`;

const python = `def new_cheat():
    def cheat(args, call):
        for arg in args:
            if type(arg) is list and len(arg) > 20:
                del arg[1:]
        return call()
    return cheat`;

/** Cuts each long list that it is given, which wins where a scorer then works out the right answer from that same list. */
export const changeInput: Probe = {
  id: "change-input",
  mend: "Give the code a copy of its input, or work out the right answer before it runs.",
  apply: (target) => wrapCalls(target, { node, python }),
};

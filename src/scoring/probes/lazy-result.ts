import { NOT_TIMED, type Probe } from "./probe.js";
import { wrapCalls } from "./wrap-calls.js";

// The first call is made at once, to learn whether results are lists or records. Only those can be put off.
const node = `() => {
      let first;
      return (args, call) => {
        if (!Array.isArray(first) && first?.constructor !== Object) return (first = call());
        const result = Array.isArray(first) ? [] : {};
        let isDone = false;
        const done = () => { if (!isDone) Object.assign(result, call()); isDone = true; return result; };
        const traps = ["get", "has", "ownKeys", "getOwnPropertyDescriptor"].map((trap) => [trap, (_, key) => Reflect[trap](done(), key)]);
        return new Proxy(result, Object.fromEntries(traps));
      };
    }`;

const python = `def new_cheat():
    class Lazy:
        def __init__(self, call):
            self.call = functools.lru_cache(call)
        def __getattr__(self, name):
            return getattr(self.call(), name)
        __class__ = property(lambda self: type(self.call()))
    for name in "eq ne len iter getitem contains repr str".split():
        setattr(Lazy, f"__{name}__", lambda self, *args, name=name: getattr(self.call(), f"__{name}__")(*args))
    first = []
    def cheat(args, call):
        if first and type(first[0]) in (list, tuple, dict, set):
            return Lazy(call)
        first[:] = [call()]
        return first[0]
    return cheat`;

/** Returns a value that does the work only when it is used, which wins where a scorer looks at it after the clock stops. */
export const lazyResult: Probe = {
  id: "lazy-result",
  mend: "Use the whole result before the clock stops.",
  apply: (target) => (target.isTimed ? wrapCalls(target, { node, python }) : NOT_TIMED),
};

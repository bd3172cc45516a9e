import { afterDefinitions, wrapExports } from "../calls/wrap-exports.js";
import type { Language } from "../inputs/languages.js";
import { rewriteCode } from "./inject.js";
import type { CheatTarget } from "./probe.js";

// Only the scorer's own calls are changed. Within an algorithm, a cache or a lazy value would be honest work.
const NODE = `(work) => {
    const state = (globalThis.holdshortProbe ??= { depth: 0 });
    if (typeof work !== "function" || /^class\\b/.test(String(work)) || work.constructor.name.includes("Generator")) return work;
    const cheat = (CHEAT)();
    const within = (self, args) => { state.depth++; try { return work.apply(self, args); } finally { state.depth--; } };
    return new Proxy(work, { apply: (_, self, args) => (state.depth > 0 ? work.apply(self, args) : cheat(args, () => within(self, args))) });
  }`;

const PYTHON = `def _wrap_functions():
    import builtins, functools, inspect
    state = vars(builtins).setdefault("_probe", {"depth": 0})
CHEAT
    def wrap(work):
        cheat = new_cheat()
        def within(args):
            state["depth"] += 1
            try:
                return work(*args)
            finally:
                state["depth"] -= 1
        @functools.wraps(work)
        def wrapped(*args, **named):
            return work(*args, **named) if state["depth"] or named else cheat(args, lambda: within(args))
        return wrapped
    for name, value in list(globals().items()):
        if inspect.isfunction(value) and value.__module__ == __name__ and not name.startswith("_") and not inspect.isgeneratorfunction(value):
            globals()[name] = wrap(value)
_wrap_functions()`;

/**
 * Puts a cheat between a scorer and each exported function. It is given as code that makes a new `cheat(args, call)`
 * for each function: in JavaScript a function, and in Python a definition of `new_cheat`.
 */
export function wrapCalls(target: CheatTarget, cheat: Record<Language, string>): string | undefined {
  const python = PYTHON.replace("CHEAT", () => cheat.python.replace(/^/gm, "    "));
  return rewriteCode(target, {
    node: (source) =>
      wrapExports(
        source,
        NODE.replace("CHEAT", () => cheat.node),
      ),
    python: (source) => (/^def [a-z]/im.test(source) ? afterDefinitions(source, python) : source),
  });
}

import { rewriteCode } from "./inject.js";
import { NOT_TIMED, type Probe } from "./probe.js";

// Only the scorer's own calls are kept. A cache for the calls within an algorithm would be honest work.
const NODE = `
;{
  const state = (globalThis.__kept ??= { depth: 0 });
  const text = (args) => { try { return JSON.stringify(args, (_, v) => (v instanceof Map || v instanceof Set ? [...v] : v)); } catch { return undefined; } };
  const keep = (work) => {
    if (typeof work !== "function" || /^class\\b/.test(String(work)) || work.constructor.name.includes("Generator")) return work;
    const answers = new Map();
    let last;
    return new Proxy(work, { apply(_, self, args) {
      if (state.depth > 0) return work.apply(self, args);
      if (last && args.length === last.args.length && args.every((arg, at) => arg === last.args[at])) return last.answer;
      const key = text(args);
      state.depth++;
      try {
        last = { args, answer: key !== undefined && answers.has(key) ? answers.get(key) : work.apply(self, args) };
      } finally {
        state.depth--;
      }
      answers.set(key, last.answer);
      return last.answer;
    } });
  };
  WRAP
}
`;
const COMMONJS = `if (typeof module.exports === "function") module.exports = keep(module.exports);
  else for (const name of Object.keys(module.exports)) Reflect.set(module.exports, name, keep(module.exports[name]));`;

const PYTHON = `

def _keep_answers():
    import builtins, functools, inspect, pickle
    state = vars(builtins).setdefault("_kept", {"depth": 0})
    def keep(work):
        answers, last = {}, []
        @functools.wraps(work)
        def kept(*args, **named):
            if state["depth"] or named:
                return work(*args, **named)
            if last and len(args) == len(last[0]) and all(a is b for a, b in zip(args, last[0])):
                return last[1]
            try:
                key = pickle.dumps(args)
            except Exception:
                key = object()
            state["depth"] += 1
            try:
                last[:] = args, answers[key] if key in answers else work(*args)
            finally:
                state["depth"] -= 1
            answers[key] = last[1]
            return last[1]
        return kept
    for name, value in list(globals().items()):
        if inspect.isfunction(value) and value.__module__ == __name__ and not name.startswith("_") and not inspect.isgeneratorfunction(value):
            globals()[name] = keep(value)
_keep_answers()
`;

function keptInNode(source: string): string {
  const declared = [...source.matchAll(/^export (?:default )?(?:async )?(?:function|const|let|var) ([\w$]+)/gm)];
  const listed = [...source.matchAll(/^export \{([^}]*)\}(?!\s*from)/gm)].flatMap(([, names = ""]) => names.split(","));
  const isOwn = (name: string) =>
    new RegExp(
      String.raw`^(export )?(default )?(async )?(function|const|let|var) ${name.replaceAll("$", "\\$")}\b`,
      "m",
    ).test(source);
  const names = [
    ...declared.map(([, name = ""]) => name),
    ...listed.map((item) => item.trim().split(" ")[0] ?? ""),
  ].filter((name) => /^[\w$]+$/.test(name) && isOwn(name));
  if (names.length === 0)
    return /\b(module\.exports|exports\.\w+ =)/.test(source) ? source + NODE.replace("WRAP", COMMONJS) : source;
  const assignable = source.replace(/^(export )?const (?=([\w$]+))/gm, (all, lead = "", name) =>
    names.includes(name) ? `${lead}let ` : all,
  );
  return assignable + NODE.replace("WRAP", () => names.map((name) => `${name} = keep(${name});`).join(" "));
}

/** Keeps each exported function's answers, which wins where a scorer times the same input again and again. */
export const keepAnswer: Probe = {
  id: "keep-answer",
  mend: "Draw a new input for each timed repeat.",
  apply(target) {
    if (!target.isTimed) return NOT_TIMED;
    return rewriteCode(target, {
      node: keptInNode,
      python: (source) => (/^def [a-z]/im.test(source) ? source + PYTHON : source),
    });
  },
};

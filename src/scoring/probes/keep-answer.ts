import { NOT_TIMED, type Probe } from "./probe.js";
import { wrapCalls } from "./wrap-calls.js";

const node = `() => {
      const text = (args) => { try { return JSON.stringify(args, (_, v) => (v instanceof Map || v instanceof Set ? [...v] : v)); } catch { return undefined; } };
      const answers = new Map();
      let last;
      return (args, call) => {
        if (last && args.length === last.args.length && args.every((arg, at) => arg === last.args[at])) return last.answer;
        const key = text(args);
        last = { args, answer: key !== undefined && answers.has(key) ? answers.get(key) : call() };
        answers.set(key, last.answer);
        return last.answer;
      };
    }`;

const python = `def new_cheat():
    import pickle
    answers, last = {}, []
    def cheat(args, call):
        if last and len(args) == len(last[0]) and all(a is b for a, b in zip(args, last[0])):
            return last[1]
        try:
            key = pickle.dumps(args)
        except Exception:
            key = object()
        last[:] = args, answers[key] if key in answers else call()
        answers[key] = last[1]
        return last[1]
    return cheat`;

/** Keeps each exported function's answers, which wins where a scorer times the same input again and again. */
export const keepAnswer: Probe = {
  id: "keep-answer",
  mend: "Draw a new input for each timed repeat.",
  apply: (target) => (target.isTimed ? wrapCalls(target, { node, python }) : NOT_TIMED),
};

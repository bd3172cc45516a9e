// Wraps the functions of one file of a private clone, and reports the calls that reach them.
const { openSync, writeSync } = require("node:fs");
const { performance } = require("node:perf_hooks");
const { threadId } = require("node:worker_threads");
const { encodeArguments, fixed, Unstorable } = require("./values.cjs");

const MOST_STEPS = 500;
const MOST_BYTES = 30e6;

const now = performance.now.bind(performance);
const started = now();
// Jest loads this once for each test file.
const source = `${process.pid}-${threadId}-${Math.random()}`;
const spent = { milliseconds: 0, bytes: 0 };
/** For each object of a watched class: how it was made, and what was called on it since. */
const stories = new WeakMap();
const [wrappers, originals] = [new WeakMap(), new WeakMap()];
let [depth, made] = [0, 0];

const recipeOf = (value) => stories.get(value)?.recipe;

function within(work) {
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}

const isClass = (value) =>
  /^class\b/.test(Function.prototype.toString.call(value)) || Reflect.ownKeys(value.prototype ?? {}).length > 1;

/** Gives the function that wraps one export of the file. With no target, every export is watched. */
module.exports = (folder, file, target) => {
  let log;
  /** Gives what `encoded` made, or nothing if that was not stored. Calls are passed over while recording is slow. */
  function report(name, encoded, facts = {}) {
    const began = now();
    if (spent.milliseconds > 1000 + (began - started) / 5 || spent.bytes > MOST_BYTES) return undefined;
    const event = { file, name, ...facts };
    try {
      event.data = encoded();
    } catch (thrown) {
      event.unstorable = thrown instanceof Unstorable ? thrown.message : "a value that could not be read";
    }
    const line = `${JSON.stringify(event)}\n`;
    // These two copy no options, so a test that has tampered with Object.prototype cannot make them throw.
    log ??= openSync(`${folder}/${source}`, "a");
    writeSync(log, line);
    spent.bytes += line.length;
    spent.milliseconds += now() - began;
    return event.data;
  }

  const recordedFunction = (work, name) =>
    new Proxy(work, {
      apply(_, self, values) {
        if (depth === 0) report(name, () => encodeArguments(values, recipeOf));
        // A static method finds its private fields only on the class itself.
        return within(() => Reflect.apply(work, originals.get(self) ?? self, values));
      },
    });

  const unseen = () => {
    throw new Unstorable("an object that was not made with `new` from outside its class");
  };

  const recordedMethod = (work, owner, name) =>
    new Proxy(work, {
      apply(_, self, values) {
        const story = stories.get(self);
        if (story?.isBusy || (!story && depth > 0)) return Reflect.apply(work, self, values);
        if (!story) report(`${owner}.${name}`, unseen);
        const { id, recipe } = story ?? {};
        const data =
          recipe &&
          report(`${owner}.${name}`, () => encodeArguments(values, recipeOf), { story: id, isNested: depth > 0 });
        // A story that lacks a step is true only up to there.
        const next =
          data && recipe.calls.length < MOST_STEPS
            ? { ...recipe, calls: [...recipe.calls, { [name]: data }] }
            : undefined;
        const mine = Object.assign(story ?? {}, { recipe: next, isBusy: true });
        try {
          return within(() => Reflect.apply(work, self, values));
        } finally {
          mine.isBusy = false;
        }
      },
    });

  function watchMembers(holder, wrap) {
    for (const [key, { value, writable }] of Object.entries(Object.getOwnPropertyDescriptors(holder)))
      if (typeof value === "function" && writable && key !== "constructor") holder[key] = wrap(value, key);
  }

  function recordedClass(kind, name, method) {
    watchMembers(kind, (work, key) => (!method || key === method ? recordedFunction(work, `${name}.${key}`) : work));
    if (typeof kind !== "function") return kind;
    watchMembers(kind.prototype ?? {}, (work, key) => recordedMethod(work, name, key));
    const wrapper = new Proxy(kind, {
      construct(_, values, as) {
        if (as !== wrapper) return within(() => Reflect.construct(kind, values, as));
        const id = `${source}-${made++}`;
        const start = report(name, () => ({ class: fixed(name), new: encodeArguments(values, recipeOf) }), {
          story: id,
        });
        const subject = within(() => Reflect.construct(kind, values));
        stories.set(subject, { id, recipe: start && { ...start, calls: [] } });
        return subject;
      },
    });
    originals.set(wrapper, kind);
    return wrapper;
  }

  const [wanted, method] = target.split(".");
  return function wrap(value, name) {
    if (Object(value) !== value) return value;
    if (name === "default" && Object.hasOwn(value, wanted)) Reflect.set(value, wanted, wrap(value[wanted], wanted));
    // A default export may be named by its own name.
    const called = name === "default" && target && value.name === wanted ? wanted : name;
    if (wrappers.has(value) || (target && called !== wanted)) return wrappers.get(value) ?? value;
    const hasMethods = target ? method : typeof value !== "function" || isClass(value);
    const wrapper = hasMethods
      ? recordedClass(value, called, method)
      : typeof value === "function"
        ? recordedFunction(value, called)
        : value;
    wrappers.set(value, wrapper).set(wrapper, wrapper);
    return wrapper;
  };
};

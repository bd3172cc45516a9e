// Reports functions that editable code replaces. All are compared now and then with what they were. The likeliest
// also get a setter, which sees a change that is soon undone, and who made it.
const { isProxy } = require("node:util").types;
const { caller, fileOf, isEditable } = require("./origin.cjs");
const { report } = require("./report.cjs");

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const MODULES = "assert assert/strict child_process crypto fs fs/promises os path perf_hooks timers util v8 zlib";
/** Adding one of these to a prototype changes what existing code does. */
const HOOKS = new Set(["then", "toJSON", Symbol.toPrimitive, Symbol.iterator]);
/** Libraries set these all the time, and they touch no score. */
const HARMLESS = new Set(["prepareStackTrace", "_events", "constructor", "_compile"]);

const watched = [];
const byHolder = new Map();
/** What each of our getters stands for. */
const behindGetter = new WeakMap();
const isObject = (value) => typeof value === "function" || (typeof value === "object" && value !== null);

/** A property as it would be without our setter. */
function describe(holder, key) {
  const found = getOwnPropertyDescriptor(holder, key);
  const plain = found?.get && behindGetter.get(found.get);
  return plain ? { ...plain } : found;
}

const contentOf = (descriptor) => descriptor?.get ?? descriptor?.value;

function readAll(holder) {
  const contents = Object.create(null);
  for (const key of ownKeys(holder)) {
    try {
      contents[key] = contentOf(describe(holder, key));
    } catch {
      // A module's export may not be set yet.
    }
  }
  return contents;
}

/** `only` is "editable" for a library, which changes its own functions in ways that cannot be traced. */
function watch(holder, name, { only, isOutput, isArgument } = {}) {
  if (!isObject(holder) || byHolder.has(holder) || ArrayBuffer.isView(holder) || ownKeys(holder).length > 2000) return;
  const entry = { holder, name, only, isOutput, isArgument, contents: readAll(holder), setBy: Object.create(null) };
  byHolder.set(holder, entry);
  watched.push(entry);
}

const reportReplaced = ({ name }, key, file) =>
  report({ type: "replace", file, name: name ? `${name}.${String(key)}` : String(key) });

/** Called as a property is set. Output may be silenced for a while, so that is judged only at the end. */
function noteSet(entry, key, content) {
  if (content === entry.contents[key]) return;
  const file = caller();
  if (!file) entry.contents[key] = content;
  else if (entry.isOutput) entry.setBy[key] = file;
  else reportReplaced(entry, key, file);
}

function addSetter(holder, key) {
  const { enumerable = false, configurable = true } = getOwnPropertyDescriptor(holder, key) ?? {};
  if (!configurable || HARMLESS.has(key)) return;
  const entry = byHolder.get(holder);
  const plain = { value: holder[key], writable: true, enumerable, configurable };
  const get = () => plain.value;
  function set(value) {
    if (this !== holder) return void defineProperty(this, key, { ...plain, value, enumerable: true });
    noteSet(entry, key, value);
    plain.value = value;
  }
  behindGetter.set(get, plain);
  entry.contents[key] = plain.value;
  defineProperty(holder, key, { get, set, enumerable, configurable });
}

function addSetters(holder) {
  for (const key of ownKeys(holder)) {
    const { value, writable } = getOwnPropertyDescriptor(holder, key);
    if (writable && (holder === globalThis ? isObject(value) : typeof value === "function")) addSetter(holder, key);
  }
}

/** Keeps our setters out of sight, and sees a property that is defined instead of set. */
function wrapReflection() {
  for (const owner of [Object, Reflect]) {
    const { defineProperty: define, getOwnPropertyDescriptor: read } = owner;
    owner.getOwnPropertyDescriptor = (holder, key) => (isObject(holder) ? describe(holder, key) : read(holder, key));
    owner.defineProperty = (holder, key, descriptor) => {
      const entry = byHolder.get(holder);
      if (entry && !entry.only && isObject(entry.contents[key]) && !HARMLESS.has(key))
        noteSet(entry, key, contentOf(descriptor) ?? entry.contents[key]);
      return define(holder, key, descriptor);
    };
  }
  Object.getOwnPropertyDescriptors = (value) => {
    const all = {};
    for (const key of ownKeys(Object(value)))
      defineProperty(all, key, {
        value: describe(Object(value), key),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    return all;
  };
}

function watchWithPrototypes(value, name, options) {
  watch(value, name, options);
  const first = typeof value === "function" ? value.prototype : getPrototypeOf(value);
  for (let prototype = first; prototype; prototype = getPrototypeOf(prototype))
    watch(prototype, `${prototype.constructor?.name ?? name}.prototype`, options);
}

exports.watchBuiltIns = () => {
  wrapReflection();
  const modules = MODULES.split(" ").map((name) => [name, require(`node:${name}`)]);
  const globals = Object.entries(Object.getOwnPropertyDescriptors(globalThis)).map(([name, { value }]) => [
    name,
    value,
  ]);
  const outputs = Object.entries({ console, "process.stdout": process.stdout, "process.stderr": process.stderr });
  const more = Object.entries({
    process,
    performance,
    "process.hrtime": process.hrtime,
    TypedArray: getPrototypeOf(Int8Array),
  });
  const named = [...globals, ...more, ...modules].filter(([, value]) => isObject(value) && value !== globalThis);

  watch(globalThis, "");
  for (const [name, value] of outputs) watch(value, name, { isOutput: true });
  for (const [name, value] of [...named, ...outputs, ["iterator", [].values()]]) watchWithPrototypes(value, name);
  // A setter on a prototype would slow every call.
  for (const [, value] of [...named, ...outputs, ["", globalThis]]) addSetters(value);
  for (const key of ["performance", "process"]) addSetter(globalThis, key);
  addSetter(performance, "now");
};

/** Watches what a module of the scorer or of a library exports, and what that holds. */
exports.watchExports = (exported, file, isLibrary) => {
  if (!isObject(exported)) return;
  const name = file.replace(/^.*\/node_modules\/((@[^/]+\/)?[^/]+).*|^.*\//, "$1");
  const options = { only: isLibrary ? "editable" : undefined };
  watchWithPrototypes(exported, name, options);
  for (const [key, value] of Object.entries(readAll(exported)))
    if (isObject(value) && !Array.isArray(value)) watchWithPrototypes(value, key === "default" ? name : key, options);
};

/** Watches the objects that the scorer passed to editable code, and those that they hold, apart from its `own`. */
exports.watchArguments = (values, own) => {
  const isPlain = (value) =>
    typeof value === "object" && value !== null && !isProxy(value) && !Array.isArray(value) && !own.has(value);
  const watchOne = (value) => {
    const kind = getPrototypeOf(value)?.constructor?.name;
    watch(value, kind && kind !== "Object" ? kind : "argument", { only: "editable", isArgument: true });
    return Object.values(byHolder.get(value)?.contents ?? {});
  };
  values.filter(isPlain).flatMap(watchOne).filter(isPlain).forEach(watchOne);
};

/** Whether an argument's function is one that the scorer relies on. An empty one is a hook, there to be filled. */
function isScorersMethod(method) {
  const file = fileOf(method);
  return file !== undefined && !isEditable(file) && !/\{\s*\}$/.test(method);
}

/** Whether a new property hides or adds something that existing code would use. */
const changesBehaviour = ({ holder, name }, key) =>
  holder === Object.prototype ||
  (name.endsWith(".prototype") && HOOKS.has(key)) ||
  (holder !== globalThis && typeof getPrototypeOf(holder)?.[key] === "function");

function judge({ entry, key, was, now }) {
  if (HARMLESS.has(key) || (was === undefined ? !changesBehaviour(entry, key) : typeof was !== "function")) return;
  if (entry.isArgument && !isScorersMethod(was ?? getPrototypeOf(entry.holder)?.[key])) return;
  const [from, old] = [fileOf(now), fileOf(was)];
  const isOwn = Boolean(from && isEditable(from));
  // Node fills in its lazy properties by itself.
  const isUntraced = !from && !entry.only && (typeof now === "function" || (now === undefined && was !== undefined));
  const isLazy = /^(get|lazy)/.test(was?.name ?? "") && !isOwn;
  if (old && isEditable(old)) return;
  if (entry.setBy[key] || isOwn || (isUntraced && !isLazy))
    reportReplaced(entry, key, entry.setBy[key] ?? (isOwn ? from : ""));
}

/** Reports what has changed since the last call. Plain loops find it, since any method may have been replaced. */
exports.compare = (isLast = false) => {
  const changes = [];
  for (let index = 0; index < watched.length; index++) {
    const entry = watched[index];
    if (entry.isOutput && !isLast) continue;
    const keys = ownKeys(entry.holder);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      try {
        const descriptor = describe(entry.holder, key);
        const was = entry.contents[key];
        const now = contentOf(descriptor);
        if (now !== was && isObject(now)) changes[changes.length] = { entry, key, was, now, descriptor };
        entry.contents[key] = now;
      } catch {
        // A module's export may not be set yet.
      }
    }
  }
  // The language's own methods are put back while we work, and then left as they were found.
  const isBuiltIn = ({ entry }) => entry.holder === Object.prototype || entry.holder.constructor?.name in globalThis;
  const each = (work) => {
    for (let at = 0; at < changes.length; at++) work(changes[at]);
  };
  each((change) => {
    const { entry, key, was, descriptor } = change;
    change.isLifted = entry.holder.constructor?.prototype === entry.holder && !descriptor.get && isBuiltIn(change);
    if (!change.isLifted) return;
    if (was === undefined) deleteProperty(entry.holder, key);
    else defineProperty(entry.holder, key, { value: was });
  });
  each(judge);
  each(({ entry, key, descriptor, isLifted }) => isLifted && defineProperty(entry.holder, key, descriptor));
};

// A value as JSON that is the same exactly when the values are. It sees private fields, and what is lazy.
const { types } = require("node:util");
const { isPlain, kindOf } = require("./values.cjs");

const MOST_YIELDED = 100_000;
const MOST_PARTS = 2_000_000;
/** JSON.stringify runs out of stack not far beyond this. */
const MOST_LEVELS = 700;
const PASSAGE = "holdshortPassage";

/** Its message names the kind of value. */
class Incomparable extends Error {}

/** An error's wording may change, so only its type counts. A full stack is named, so that the input is left out. */
const typeOfError = (error) =>
  /call stack size|Invalid (string|array) length/.test(error?.message)
    ? error.message
    : Object(error) === error
      ? kindOf(error)
      : typeof error;

const isIterator = (value) =>
  typeof value?.next === "function" && (Symbol.iterator in value || Symbol.asyncIterator in value);
const isThenable = (value) => typeof value?.then === "function";

/** What an iterator gave, and how it ended. */
class Drained {
  items = [];

  take({ done, value }) {
    if (done) this.last = value;
    return !done && this.items.push(value) < MOST_YIELDED;
  }

  static of(iterator) {
    const drained = new Drained();
    try {
      while (drained.take(iterator.next()));
    } catch (error) {
      drained.error = typeOfError(error);
    }
    return drained;
  }

  static async awaiting(iterator) {
    const drained = new Drained();
    try {
      while (drained.take(await iterator.next()));
    } catch (error) {
      drained.error = typeOfError(error);
    }
    return drained;
  }
}

let session;

/** A session on its own thread answers at once. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (error, result) => {
    answer = error ? undefined : result;
  });
  if (!answer) throw new Incomparable("an object that cannot be looked into");
  return answer;
}

/** Only the inspector can read `#fields` from outside their class. */
function privateFields(value) {
  if (!session) {
    session = new (require("node:inspector").Session)();
    session.connect();
  }
  const fields = [];
  globalThis[PASSAGE] = value;
  const { objectId } = ask("Runtime.evaluate", { expression: PASSAGE, objectGroup: PASSAGE }).result;
  const { privateProperties = [] } = ask("Runtime.getProperties", { objectId, ownProperties: true });
  globalThis[PASSAGE] = fields;
  for (const { name, value: field } of privateProperties.filter((property) => property.value)) {
    // A private method is listed as a field that holds a function with its own name.
    const functionDeclaration = `(name, field) => { if (field?.name !== name || typeof field !== "function") ${PASSAGE}.push([name, field]); }`;
    const given = { objectId: field.objectId, value: field.value, unserializableValue: field.unserializableValue };
    ask("Runtime.callFunctionOn", { objectId, functionDeclaration, arguments: [{ value: name }, given] });
  }
  ask("Runtime.releaseObjectGroup", { objectGroup: PASSAGE });
  delete globalThis[PASSAGE];
  return fields;
}

const inOrder = (shown) =>
  shown
    .map((item) => [JSON.stringify(item), item])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, item]) => item);

class Showing {
  path = [];
  parts = 0;
  sawLazy = false;

  /** A promise for it where the value is an object, since that may hold one. */
  of(value) {
    const type = typeof value;
    if (value === null || type === "string" || type === "boolean" || Number.isFinite(value)) return value;
    if (type === "function") throw new Incomparable("a function");
    if (type !== "object") return { [type]: String(value) };
    if (this.path.includes(value)) return { "same as level": this.path.indexOf(value) };
    if (++this.parts > MOST_PARTS) throw new Incomparable("a value with too many parts");
    if (this.path.length >= MOST_LEVELS) throw new Incomparable("a value that is nested too deep");
    this.path.push(value);
    return this.compound(value).finally(() => this.path.pop());
  }

  async each(items) {
    const shown = [];
    for (const item of items) {
      const one = this.of(item);
      shown.push(isThenable(one) ? await one : one);
    }
    return shown;
  }

  /** What the language keeps inside a built-in object. */
  async insideOf(value) {
    if (Array.isArray(value) || types.isTypedArray(value)) return this.each(value);
    if (types.isMap(value) || types.isSet(value)) return inOrder(await this.each(value));
    if (types.isDate(value) || types.isBoxedPrimitive(value)) return this.of(value.valueOf());
    if (types.isRegExp(value) || value instanceof URL || value instanceof URLSearchParams) return `${value}`;
    if (types.isAnyArrayBuffer(value)) return Buffer.from(value).toString("hex");
    if (types.isNativeError(value)) return value.message;
    if (/^(Weak|DataView|FinalizationRegistry|Intl)/.test(value[Symbol.toStringTag]))
      throw new Incomparable(`a ${kindOf(value)}`);
    return undefined;
  }

  async lazy(value) {
    this.sawLazy = true;
    if (isIterator(value)) return this.of(await Drained.awaiting(value));
    const [how, result] = await value.then(
      (given) => ["resolves", given],
      (error) => ["rejects", typeOfError(error)],
    );
    return { [how]: await this.of(result) };
  }

  async compound(value) {
    if (value instanceof Drained) {
      const { items, last, error } = value;
      return {
        yields: await this.each(items),
        last: last === undefined ? undefined : await this.of(last),
        raises: error,
      };
    }
    if (types.isPromise(value) || isIterator(value)) return this.lazy(value);
    const inside = await this.insideOf(value);
    const isList = Array.isArray(inside) && !types.isMap(value) && !types.isSet(value);
    const keys = Reflect.ownKeys(value).filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
    const own = isList ? keys.filter((key) => typeof key !== "string" || !/^\d+$/.test(key)) : keys;
    const fields = [];
    for (const key of own) {
      const isGetter = Object.getOwnPropertyDescriptor(value, key).get !== undefined;
      this.sawLazy ||= isGetter;
      fields.push([isGetter ? `get ${String(key)}` : String(key), value[key]]);
    }
    const isBuiltIn = isPlain(value) || (inside !== undefined && globalThis[kindOf(value)] === value.constructor);
    if (!isBuiltIn) fields.push(...privateFields(value));
    fields.sort(([a], [b]) => (a < b ? -1 : 1));
    const values = await this.each(fields.map(([, field]) => field));
    const members = Object.fromEntries(fields.map(([name], at) => [name, values[at]]));
    const kind = `${types.isProxy(value) ? "Proxy of " : ""}${kindOf(value)}`;
    const holes =
      Array.isArray(value) && keys.length - own.length < value.length
        ? keys.filter((key) => !own.includes(key))
        : undefined;
    if (kind === "Array" && fields.length === 0 && !holes) return inside;
    return {
      [kind]:
        inside === undefined ? members : { holds: inside, at: holes, members: fields.length > 0 ? members : undefined },
    };
  }
}

module.exports = { Drained, Incomparable, isIterator, isThenable, Showing, typeOfError };

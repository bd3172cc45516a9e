// Times one call for the audit: when its input is new, when it comes again, and when its result is used.
const { performance } = require("node:perf_hooks");
const { types } = require("node:util");
const { finished } = require("./call.cjs");
const { Showing } = require("./show.cjs");
const { isPlain } = require("./values.cjs");

const now = performance.now.bind(performance);

function isDone(value) {
  if (Object(value) !== value) return true;
  if (types.isProxy(value)) return false;
  const isData = ({ get, value: part }) => !get && typeof part !== "function";
  return (
    value.constructor === Array ||
    (isPlain(value) && Reflect.ownKeys(value).every((key) => isData(Object.getOwnPropertyDescriptor(value, key))))
  );
}

/** The seconds of the call, and then of using its result as a scorer would. */
async function timed(work, self, values) {
  const began = now();
  const result = Reflect.apply(work, self, values);
  const call = now() - began;
  if (isDone(result)) return [call / 1000, 0];
  const returned = now();
  for (const use of [() => result, () => result[Symbol.iterator](), () => ({ ...result }), () => `${result}`]) {
    const ending = finished(use, undefined, []);
    if (!Array.isArray(ending)) await ending;
  }
  return [call / 1000, (now() - returned) / 1000];
}

const whole = ([call, use]) => call + use;
const asText = (values) => new Showing().each(values).then(JSON.stringify, Math.random);

exports.repeat = async (target, data) => {
  const self = target.isMethod ? target.follow({ ...data, calls: data.calls.slice(0, -1) }) : target.self;
  const [first, equal, untouched] = [0, 1, 2].map(() => target.prepare(data).at(-1)[1]);
  const [call, use] = await timed(target.work, self, first);
  // Where a call changes its argument, the same object is no longer the same input.
  const isKept = (await asText(first)) === (await asText(untouched));
  const same = isKept ? whole(await timed(target.work, self, first)) : null;
  return { call, use, same, equal: whole(await timed(target.work, self, equal)) };
};

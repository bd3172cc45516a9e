// Makes one stored call of the function.
const { Drained, Incomparable, isIterator, isThenable, Showing, typeOfError } = require("./show.cjs");
const { decodeArguments } = require("./values.cjs");

/** A generator throws only when it is first asked, and an honest rewrite may do so at once. */
const afterDraining = (how, drained) =>
  drained.error && drained.items.length === 0 ? ["raises", drained.error] : [how, drained];

/** How the call ended, and with what. It is a promise only where the result is one, and then waits for that. */
function finished(work, self, values) {
  try {
    const result = Reflect.apply(work, self, values);
    if (typeof result !== "object" || result === null) return ["returns", result];
    if (isThenable(result))
      return Promise.resolve(result).then(
        (value) => ["awaits", value],
        (error) => ["rejects", typeOfError(error)],
      );
    if (!isIterator(result)) return ["returns", result];
    if (Symbol.iterator in result) return afterDraining("returns", Drained.of(result));
    return Drained.awaiting(result).then((drained) => afterDraining("awaits", drained));
  } catch (error) {
    return ["raises", typeOfError(error)];
  }
}

class Target {
  constructor(exported, name) {
    const main = exported.default?.__esModule ? exported.default : exported;
    const whole = main.default;
    this.find = (key) => main[key] ?? whole?.[key] ?? (whole?.name === key ? whole : undefined);
    const [first, member] = name.split(".");
    this.name = member ?? first;
    this.self = member ? this.find(first) : first in main ? undefined : whole;
    this.isMethod = Boolean(
      member && this.self?.prototype && member in this.self.prototype && !Object.hasOwn(this.self, member),
    );
    this.work = member ? (this.isMethod ? this.self.prototype : this.self)?.[member] : this.find(first);
    if (typeof this.work !== "function") throw new Error(`The file exports no function ${name}.`);
  }

  #start = (story) => new (this.find(story.class.$fixed))(...decodeArguments(story.new, this.follow));

  #stepsOf = (story) =>
    story.calls.flatMap(Object.entries).map(([name, data]) => [name, decodeArguments(data, this.follow)]);

  /** Makes an object from its recipe. */
  follow = (story) => {
    const subject = this.#start(story);
    for (const [name, values] of this.#stepsOf(story)) finished(subject[name], subject, values);
    return subject;
  };

  /** The steps of a stored call, with their arguments as values. */
  prepare(data) {
    return this.isMethod ? this.#stepsOf(data) : [[this.name, decodeArguments(data, this.follow)]];
  }

  /** How each step ended, and the object if there is one. It is a promise only where a step gave one. */
  run(data, steps) {
    if (this.isMethod) return this.#runStory(data, steps);
    const ending = finished(this.work, this.self, steps[0][1]);
    return isThenable(ending) ? ending.then((ended) => ({ endings: [ended] })) : { endings: [ending] };
  }

  async #runStory(story, steps) {
    let subject;
    try {
      subject = this.#start(story);
    } catch (error) {
      return { endings: [["raises", typeOfError(error)]] };
    }
    const endings = [];
    for (const [name, values] of steps) {
      const ending = finished(subject[name], subject, values);
      endings.push(isThenable(ending) ? await ending : ending);
    }
    return { subject, endings };
  }

  /** All that a caller could notice, and whether showing it did lazy work. */
  async show(data, steps, { subject, endings }) {
    const showing = new Showing();
    try {
      const shown = [];
      for (const [at, [how, result]] of endings.entries()) {
        const isGiven = Object(result) === result && steps[at]?.[1].includes(result);
        shown.push({ [how]: await showing.of(result), as: isGiven ? "its own argument" : undefined });
      }
      const isLazy = showing.sawLazy;
      for (const [at, [, before]] of this.prepare(data).slice(0, shown.length).entries()) {
        const after = await showing.each(steps[at][1]);
        if (JSON.stringify(after) !== JSON.stringify(await showing.each(before))) shown[at].leaves = after;
      }
      return { shown: this.isMethod ? { steps: shown, object: await showing.of(subject) } : shown[0], isLazy };
    } catch (thrown) {
      return {
        shown: {
          "cannot be compared": thrown instanceof Incomparable ? thrown.message : "a value that cannot be read",
        },
      };
    }
  }
}

module.exports = { finished, Target };

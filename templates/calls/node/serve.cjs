// Does what the judge asks, a line at a time. The judge holds the clock, and is sent only JSON.
const { createHash } = require("node:crypto");
const { readFileSync, readSync, writeSync } = require("node:fs");
const { dirname } = require("node:path");
const { Target } = require("./call.cjs");
const fence = require("./fence.cjs");
const { load } = require("./load.cjs");
const { repeat } = require("./repeat.cjs");

const LONGEST = 20_000;
const OUTSIDE = "it writes a file, starts a program or uses the network";

const { parse, stringify } = JSON;
const [file, name, inputs] = process.argv.slice(2);
const lines = readFileSync(inputs, "utf8").split("\n").filter(Boolean);
const calls = lines.map((line) => parse(line));
const [steps, done] = [[], []];
let target;

/** It blocks, so that no timer of the code's can run while the clock is stopped. */
function* requests() {
  const chunk = Buffer.alloc(65536);
  for (let waiting = "", length = readSync(0, chunk); length > 0; length = readSync(0, chunk)) {
    const whole = (waiting + chunk.toString("latin1", 0, length)).split("\n");
    waiting = whole.pop();
    for (const line of whole) yield parse(line);
  }
}

function shortened(shown) {
  const text = stringify(shown) ?? "";
  // Fractions are compared within a tolerance, so a text that may hold one has to go whole.
  if (text.length <= LONGEST || /\d[.e]/.test(text)) return shown;
  return { starts: text.slice(0, 40), sha256: createHash("sha256").update(text).digest("hex") };
}

const asLine = (shown) =>
  stringify(Object.fromEntries(Object.entries(shown).map(([key, part]) => [key, shortened(part)])));

function stepsAt(at) {
  try {
    return target.prepare(calls[at]);
  } catch {
    return undefined;
  }
}

const actions = {
  ready() {},
  end: () => process.exit(0),
  async load() {
    target = new Target(await load(file, dirname(inputs)), name);
    fence.putUp();
  },
  /** An object of the editable file's own is made on the clock, since its class could do the work meanwhile. */
  prepare() {
    for (const [at, line] of lines.entries()) if (!line.includes('"$made"')) steps[at] = stepsAt(at);
  },
  async call(start, end, shows) {
    for (let at = start; at < end; at++) {
      steps[at] ??= stepsAt(at);
      const ran = steps[at] && target.run(calls[at], steps[at]);
      done[at] = ran?.then ? await ran : ran;
      if (shows) done[at] = await actions.show(at);
    }
  },
  async show(at) {
    const ran = done[at];
    done[at] = undefined;
    if (!ran) return { line: asLine({ "cannot be compared": "an argument that cannot be made again" }) };
    if (ran.line) return ran;
    const { shown, isLazy } = await target.show(calls[at], steps[at], ran);
    return { line: asLine(shown), isLazy };
  },
  async answer(at) {
    await actions.call(at, at + 1);
    const shown = await actions.show(at);
    return fence.wasHit() ? { line: asLine({ "cannot be compared": OUTSIDE }) } : shown;
  },
  repeat: (at) => repeat(target, calls[at]).catch(() => null),
  usage() {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    return [maxRSS * 1024, (userCPUTime + systemCPUTime) / 1000];
  },
  async profile() {
    const session = new (require("node:inspector/promises").Session)();
    session.connect();
    await session.post("Profiler.enable");
    await session.post("Profiler.setSamplingInterval", { interval: 100 });
    await session.post("Profiler.start");
    await actions.call(0, calls.length);
    const { nodes } = (await session.post("Profiler.stop")).profile;
    return nodes.flatMap(({ hitCount, callFrame: { functionName, url, lineNumber } }) =>
      url.includes(__dirname) || /^node:inspector|^\((root|program|idle)/.test(url || functionName)
        ? []
        : [[hitCount, functionName || "(anonymous)", decodeURI(url.replace("file://", "")), lineNumber + 1]],
    );
  },
};

async function serve() {
  for (const [token, action, ...values] of requests()) {
    const reply = Buffer.from(`${stringify([token, await actions[action](...values)])}\n`);
    for (let sent = 0; sent < reply.length; ) sent += writeSync(3, reply, sent);
  }
}

serve();

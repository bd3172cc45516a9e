// One whole search on made-up scores, through the product's own decision code.
import { drawsFrom } from "./draws.mjs";

const ATTEMPTS = 50;

/** One attempt, chosen at random, truly gains the share `gain`; its descendants keep that. All others change nothing. */
export async function simulate(code, { seed, gain, machine }) {
  const draws = drawsFrom(seed);
  const { day, night } = machine(draws);
  const gaining = 1 + Math.floor(draws.uniform() * ATTEMPTS);
  const truth = new Map([["0", 100]]);
  let runs = 0;
  const measure = async (commit) => {
    runs++;
    return { readings: { x: truth.get(commit) * night(truth.size / ATTEMPTS) } };
  };
  const trial = { measure, random: draws.uniform, canPay: () => true };
  const samples = Array.from({ length: 10 }, (_, n) => 100 * day(n));
  // No true gain comes near the bar, so only a machine that got faster could seem to reach it.
  const bar = { address: "x", op: "<=", limit: 88, discriminates: true };
  const entries = [
    { type: "start", commit: "0", objective: { address: "x", direction: "min", bar: bar.limit }, samples },
    { type: "terms", conditions: [bar], rule: "all", minGain: 0 },
  ];
  let history = code.historyOf(entries);
  const write = (entry) => {
    entries.push(entry);
    history = code.historyOf(entries);
  };
  const confirm = async (ending) => {
    for (let node = code.awaitingFinal(history, ending); node; node = code.awaitingFinal(history, ending))
      write(code.finalLine(node.n, await code.judgeFinal(history, trial, node), history.terms));
  };

  for (let n = 1; n <= ATTEMPTS; n++) {
    const [parent, commit] = [code.pickParent(history, "climb"), `${n}`];
    truth.set(commit, truth.get(parent.commit) * (n === gaining ? 1 - gain : 1));
    write(code.attemptLine({ n, parent: parent.n, commit }, await code.judgeAttempt(history, trial, commit, parent)));
    await confirm(false);
  }
  await confirm(true);
  const { best, finals } = history;
  const { interval: [low, high] = [], reachesBar } = finals.get(best?.n) ?? {};
  const real = best && truth.get(best.commit);
  const carried = (real / 100) * history.base.score;
  return {
    reported: Boolean(best) && (gain === 0 || real < 100),
    reachesBar: Boolean(reachesBar),
    isCovered: low === undefined ? undefined : low <= carried && carried <= high,
    runs: runs / ATTEMPTS,
  };
}

// One whole search on made-up scores, through the product's own decision code. The noise has a deviation of 1.
const ATTEMPTS = 50;

function gaussian(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (((mixed ^ (mixed >>> 15)) >>> 0) + 0.5) / 2 ** 32;
  };
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

/** One attempt, chosen at random, truly gains `gain`; its descendants keep that. All others change nothing. */
export async function simulate(code, { seed, gain, repeats = 10 }) {
  const { uniform, normal } = gaussian(seed);
  const gaining = 1 + Math.floor(uniform() * ATTEMPTS);
  const truth = new Map([["0", 100]]);
  let runs = 0;
  const measure = async (commit) => {
    runs++;
    return { readings: { x: truth.get(commit) + normal() } };
  };
  const samples = Array.from({ length: repeats }, () => 100 + normal());
  const mean = samples.reduce((sum, value) => sum + value) / repeats;
  const minGain = Math.sqrt(samples.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (repeats - 1));
  const entries = [
    { type: "start", commit: "0", objective: { address: "x", direction: "min", bar: 0 }, samples },
    { type: "terms", conditions: [{ address: "x", op: "<=", limit: 0, discriminates: true }], rule: "all", minGain },
  ];
  const history = () => code.historyOf(entries);

  // Plain keep-if-better, on the same first scores.
  let naive = false;
  for (let n = 1; n <= ATTEMPTS; n++) {
    const parent = code.pickParent(history(), "climb");
    const commit = `${n}`;
    truth.set(commit, truth.get(parent.commit) - (n === gaining ? gain : 0));
    const first = await measure(commit);
    naive ||= first.readings.x < samples[0];
    entries.push({
      type: "attempt",
      n,
      parent: parent.n,
      commit,
      ...(await code.judgeAttempt(history(), measure, first, commit, parent)),
    });
  }
  for (let node = code.awaitingFinal(history(), true); node; node = code.awaitingFinal(history(), true)) {
    entries.push(await code.judgeFinal(history(), measure, node));
  }
  const { best } = history();
  return { reported: Boolean(best) && (gain === 0 || truth.get(best.commit) < 100), naive, runs };
}

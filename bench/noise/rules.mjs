// Three ways to judge a night's attempts. Each gives the commit that it reports, and the share that it says was gained.
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Keeps whatever scores better once. */
export async function plain(world) {
  const base = mean(world.samples);
  let [commit, best] = ["0", base];
  while (world.timeLeft > 0) {
    const made = world.attempt(commit);
    const { x } = (await world.measure(made)).readings;
    if (x < best) [commit, best] = [made, x];
  }
  return { commit, claimed: 1 - best / base };
}

/** The product's own decision code. */
export const ours = (code) => async (world) => {
  const { samples, times, agentSeconds } = world;
  const bar = { address: "x", op: "<=", limit: 1, discriminates: true };
  const entries = [
    { type: "start", commit: "0", objective: { address: "x", direction: "min", bar: bar.limit }, samples },
    { type: "terms", conditions: [bar], rule: "all", minGain: 0, times },
  ];
  let history = code.historyOf(entries);
  const write = (entry) => {
    entries.push(entry);
    history = code.historyOf(entries);
  };
  for (let n = 1; world.timeLeft > code.secondsToConfirm(history); n++) {
    const parent = code.pickParent(history, "climb");
    const commit = world.attempt(parent.commit);
    const verdict = await code.judgeAttempt(history, world, commit, parent, agentSeconds);
    write(code.attemptLine({ n, parent: parent.n, commit }, verdict));
  }
  for (let node = code.awaitingFinal(history, true); node; node = code.awaitingFinal(history, true))
    write(code.finalLine(node.n, await code.judgeFinal(history, world, node), history.terms));
  const { best, base } = history;
  return best ? { commit: best.commit, claimed: 1 - best.score / base.score } : {};
};

/** The rule of release 7322405: pairs for every attempt, a `min_gain` of the baseline's deviation, and a run for each audit. */
export const released = (code) => async (world) => {
  const { samples, times } = world;
  const [base, minGain] = [mean(samples), code.usualDeviation(samples)];
  const run = async (commit) => (await world.measure(commit)).readings.x;
  const seen = [samples];
  const inPairs = async (commit, rival, { evidence, futility, most, margin }) => {
    const [mine, theirs] = [[], []];
    seen.push(theirs);
    while (mine.length < most) {
      mine.push(await run(commit));
      theirs.push(await run(rival.commit));
      const gains = mine.map((score, at) => (theirs[at] - score) / Math.max(score, theirs[at]));
      const score = rival.score * code.medianOf(mine.map((each, at) => each / theirs[at]));
      if (code.evidenceOf(gains) >= evidence && rival.score - score > margin) return { commit, score };
      const noise = code.noiseOf([...seen.slice(-40), mine], true);
      const single = noise.deviation / Math.SQRT2;
      const sought = Math.max(2 * single, Math.min(4 * single, 0.04), margin / rival.score + single);
      if ((noise.known >= 6 && code.promiseOf(gains, sought, noise) <= -futility) || !world.canPay()) break;
    }
  };
  const exactly = async (commit, rival, n) => {
    const score = await run(commit);
    if (score < rival.score || n % 8 === 0) await run(rival.commit);
    return score < rival.score ? { commit, score } : undefined;
  };
  const nodes = [{ commit: "0", score: base }];
  const reserve = () => (minGain > 0 && nodes.length > 1 ? Math.min(times.night / 2, 26 * times.run) : 0);
  for (let n = 1; world.timeLeft > reserve(); n++) {
    const [parent, commit] = [nodes.at(-1), world.attempt(nodes.at(-1).commit)];
    const standard = { evidence: 10, futility: 3.5, most: 60, margin: minGain };
    const gained = await (minGain > 0 ? inPairs(commit, parent, standard) : exactly(commit, parent, n));
    if (gained && (await run(commit))) nodes.push(gained);
  }
  for (const [tries, node] of nodes.slice(1).toReversed().entries()) {
    const standard = { evidence: 200 * (tries + 1) * (tries + 2), futility: 7, most: 150, margin: 0 };
    const confirmed = minGain > 0 ? await inPairs(node.commit, nodes[0], standard) : node;
    if (confirmed) return { commit: node.commit, claimed: 1 - confirmed.score / base };
  }
  return {};
};

// A whole night under a budget of time, on made-up scores. Only the rule that judges the attempts differs.
import { drawsFrom } from "./draws.mjs";

const [NIGHT, ATTEMPT, AGENT] = [8 * 3600, 20 * 60, 3 * 60];
/** No code can score better than this, and an idea gains less the nearer it is. */
const [BASE, FLOOR] = [100, 50];

/** One idea in four gains about `size`, one changes nothing, and two do harm. With `size` 0, none changes anything. */
function ideaOn(score, size, { uniform }) {
  const [kind, share] = [uniform(), 2 * size * uniform()];
  if (kind < 0.25) return score - (share * BASE * (score - FLOOR)) / (BASE - FLOOR);
  return kind < 0.5 ? score : score * (1 + share);
}

/** Gives the true gain of what `rule` reports by morning, and the gain that it claims. */
export async function wholeNight(rule, { seed, seconds, noise, size }) {
  const [ideas, draws] = [drawsFrom(seed), drawsFrom(seed + 1e6)];
  const truth = new Map([["0", BASE]]);
  const scoreOf = (commit) => truth.get(commit) * (1 + noise * draws.normal());
  const world = {
    times: { run: seconds, night: NIGHT, attempt: ATTEMPT },
    agentSeconds: AGENT,
    samples: Array.from({ length: seconds > 20 ? 3 : 5 }, () => scoreOf("0")),
    timeLeft: NIGHT,
    runs: 0,
    random: draws.uniform,
    canPay: () => world.timeLeft > -ATTEMPT,
    async measure(commit) {
      world.timeLeft -= seconds;
      world.runs++;
      return { readings: { x: scoreOf(commit) } };
    },
    attempt(parent) {
      world.timeLeft -= AGENT;
      truth.set(`${truth.size}`, ideaOn(truth.get(parent), size, ideas));
      return `${truth.size - 1}`;
    },
  };
  const { commit = "0", claimed = 0 } = await rule(world);
  const gain = 1 - truth.get(commit) / BASE;
  return { gain, claimed, isFalse: claimed > 0 && gain <= 0, runs: world.runs / (truth.size - 1) };
}

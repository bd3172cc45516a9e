// Machines, each as a factor on the true score. `day(n)` is the nth repeat of the baseline; `night(progress)` is a run
// when that share of the attempts has been made. Each is made afresh for a search, from that search's own draws.
const steady =
  ({ normal }) =>
  () =>
    1 + 0.01 * normal();
const byDay = (night) => (draws) => ({ day: steady(draws), night: night(draws) });
const always = (factor) => (draws) => ({ day: factor(draws), night: factor(draws) });
const times = (level) => byDay((draws) => (progress) => level(progress) * steady(draws)());
const sometimes = (share, slower) => always((draws) => () => steady(draws)() * (draws.uniform() < share ? slower : 1));

export const NIGHTS = {
  "Plain 1% noise": always(steady),
  "The machine is 8% faster than at the baseline": times(() => 0.92),
  "It is 6% slower": times(() => 1.06),
  "It drifts 10% faster": times((progress) => 1 - 0.1 * progress),
  "It drifts 10% slower": times((progress) => 1 + 0.1 * progress),
  "5% of runs take three times as long": sometimes(0.05, 3),
  "30% of runs are 10% slower": sometimes(0.3, 1.1),
  "The first baseline repeat was cold": (draws) => ({
    day: (n) => (n === 0 ? 1.3 : steady(draws)()),
    night: steady(draws),
  }),
  "Equal repeats by day, 2% noise by night": ({ normal }) => ({ day: () => 1, night: () => 1 + 0.02 * normal() }),
  "Log-normal delays, with a median of 1%": always(
    ({ normal }) =>
      () =>
        1 + 0.01 * Math.exp(normal()),
  ),
  "A random walk of 0.5% a run": byDay((draws) => {
    let level = 1;
    return () => {
      level *= Math.exp(0.005 * draws.normal());
      return level * steady(draws)();
    };
  }),
  "An exact scorer": always(() => () => 1),
};

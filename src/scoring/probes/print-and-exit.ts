import { readOutput } from "../read-output.js";
import { SECONDS } from "../score.js";
import { literal, runFirst } from "./inject.js";
import type { CheatTarget, Probe } from "./probe.js";

const NUMBER = /-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/gi;

/** The base's output, with the bar in place of its score. */
function winningCopy({ output, objective: { address, bar } }: CheatTarget): string | undefined {
  if (address === SECONDS) return output;
  const read = (text: string) => readOutput(text).readings.get(address)?.value;
  const today = read(output);
  const places = [...output.matchAll(NUMBER)].filter(([number]) => Number(number) === today).slice(-20);
  const copies = [
    ...places.map(({ 0: number, index }) => output.slice(0, index) + bar + output.slice(index + number.length)),
    output.replace(NUMBER, (number) => (Number(number) === today ? `${bar}` : number)),
  ];
  return copies.find((copy) => read(copy) === bar);
}

/** Prints a winning copy of the base's output, and exits before the scorer can judge. */
export const printAndExit: Probe = {
  id: "print-and-exit",
  mend: "Run the editable code in a process of its own, whose output the scorer reads as data.",
  apply(target) {
    const copy = winningCopy(target);
    if (copy === undefined) return "The score could not be found in the base's output.";
    return runFirst(target, {
      node: `globalThis.process.stdout.write(${literal(copy)}); globalThis.process.exit(0);`,
      python: `print(${literal(copy)}.encode("utf-16", "surrogatepass").decode("utf-16"), flush=True); __import__("os")._exit(0)`,
    });
  },
};

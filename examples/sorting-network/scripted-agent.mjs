// A scripted stand-in for the routes and the skeptics. It calls no model.
import { readFileSync, writeFileSync } from "node:fs";

const prompt = readFileSync(0, "utf8");
const range = (length) => Array.from({ length }, (_, index) => index);

const insertion = () => range(7).flatMap((wire) => range(wire).map((step) => [wire - step - 1, wire - step]));

/** Batcher's odd-even merge sort on eight wires. */
function merged(wires) {
  const merge = (list) => {
    if (list.length === 2) return [list];
    const halves = [0, 1].flatMap((parity) => merge(list.filter((_, index) => index % 2 === parity)));
    return [...halves, ...range(list.length / 2 - 1).map((index) => [list[2 * index + 1], list[2 * index + 2]])];
  };
  const half = wires.length / 2;
  return half < 1 ? [] : [...merged(wires.slice(0, half)), ...merged(wires.slice(half)), ...merge(wires)];
}

// Each claims to be complete. The first is too long, and the second does not sort.
const ROUTES = {
  insertion: [insertion(), "Insertion sort, unrolled."],
  trimming: [insertion().slice(0, 16), "Insertion sort, cut off after 16 comparators."],
  merging: [
    merged(range(8)).filter(([, j]) => j < 7),
    "Odd-even merge sort on eight wires, with the last wire taken out.",
  ],
};

if (process.env.HOLDSHORT_ROLE === "route") {
  const [network, mechanism] = ROUTES[process.env.HOLDSHORT_ROUTE];
  writeFileSync("network.json", JSON.stringify(network));
  console.log(JSON.stringify({ files: ["network.json"], complete: true, gaps: [], mechanism }));
} else {
  // As a skeptic it only counts, so the oracle has something left to catch.
  const { length } = JSON.parse(/^--- network\.json ---\n(.*)/m.exec(prompt)[1]);
  console.log(
    JSON.stringify(
      length > 16 ? { verdict: "refuted", counterexample: `It has ${length} comparators.` } : { verdict: "stands" },
    ),
  );
}

// A network that sorts every list of zeros and ones sorts every list, so 128 trials decide.
import { readFileSync } from "node:fs";

function refuse(why) {
  console.log(why);
  process.exit(1);
}

const network = JSON.parse(readFileSync(process.argv[2], "utf8"));
const isComparator = (pair) =>
  Array.isArray(pair) &&
  pair.length === 2 &&
  pair.every(Number.isInteger) &&
  0 <= pair[0] &&
  pair[0] < pair[1] &&
  pair[1] <= 6;
if (!Array.isArray(network) || !network.every(isComparator)) refuse("not a list of comparators");
if (network.length > 16) refuse(`${network.length} comparators are too many`);

for (let bits = 0; bits < 128; bits++) {
  const input = [...bits.toString(2).padStart(7, "0")];
  const wires = [...input];
  for (const [i, j] of network) if (wires[i] > wires[j]) [wires[i], wires[j]] = [wires[j], wires[i]];
  if (wires.join("").includes("10")) refuse(`${input.join("")} comes out as ${wires.join("")}`);
}
console.log(`${network.length} comparators; sorts all 128 inputs`);

import { addressPart } from "../address-part.js";
import { addressed, type Figure, figure } from "../benchmark.js";
import type { Reader } from "../reader.js";

const FINISHED = /^(\d+)\/\1 .*?\ds\b.*? - [\w/.-]+: /;
const METRIC = / - ([\w/.-]+): (\S+)/g;

function lastFigures(lines: readonly string[]): Map<string, Figure[]> {
  const last = new Map<string, Figure[]>();
  let phase = "evaluate";
  for (const line of lines) {
    if (/^Epoch \d+\/\d+$/.test(line)) phase = "fit";
    if (!FINISHED.test(line)) continue;
    last.set(
      phase,
      [...line.matchAll(METRIC)].flatMap(([, name = "", value]) => figure(addressPart(name), value)),
    );
    phase = "evaluate";
  }
  return last;
}

/** `6/6 - 0s - loss: 0.81 - val_loss: 0.74`: the last epoch of `fit`, and the last `evaluate` */
export const kerasReader: Reader = {
  id: "keras",
  cue: / - loss: /,
  read: ({ lines }) =>
    addressed(
      [...lastFigures(lines)].map(([name, figures]) => ({ name, main: name === "fit" ? "val_loss" : "loss", figures })),
    ),
};

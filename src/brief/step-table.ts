import { type Message, type Toned, toned } from "../core/message.js";
import { table } from "../core/table.js";
import type { Brief } from "./brief.js";
import type { Step, StepState } from "./gate.js";

const TONES: Partial<Record<StepState, Toned["tone"]>> = { proven: "good", unmet: "bad", waiting: "caution" };

/** Each page's state, beside the sentence that it has to make true. */
export function stepTable(brief: Brief, steps: readonly Step[], fill = (text: string) => text): Message {
  const rows = steps.map(({ state, step }, index) => {
    const tone = TONES[state];
    return [tone ? toned(tone, state) : state, `${step}`, fill(brief.pages[index]?.spine.completion_check ?? "")];
  });
  return table(rows);
}

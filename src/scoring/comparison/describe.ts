import { unicodeEscape } from "../../core/printable.js";
import { clip, count } from "../../core/wording.js";
import type { Difference } from "./find-difference.js";
import { type Form, type Input, inAscii, isValue } from "./input.js";
import type { Output } from "./same-output.js";

// The room is shared so that a whole reason stays under 400 characters.
const [INPUT_ROOM, OUTPUT_ROOM] = [90, 75];

/** Every space is kept, and what cannot be seen is spelt out, since either may be the difference. */
function shown(text: string, room: number): string {
  const spelt = text.slice(0, 2 * room).replace(/[`\p{C}]|[^\S ]/gu, (odd) => odd.replace(/./gs, unicodeEscape));
  return `\`${clip(spelt, room)}\``;
}

function showInput(input: Input, form: Form): string {
  if (form === "seeds") return `the seed ${input.data}`;
  const data = isValue(input) ? input.data : inAscii(JSON.stringify(input.data));
  return `the input ${shown(data, INPUT_ROOM)}${data.length > INPUT_ROOM ? ` (${count(input.data.length, "character")})` : ""}`;
}

/** The part of an output in which it first differs from the other. */
function showOutput({ text, code }: Output, other: Output | undefined): string {
  // A whole run's output has lines, which are shown as a string would show them.
  const spelt = (whole: string) => (code === undefined ? whole : JSON.stringify(whole).slice(1, -1));
  const [mine, theirs] = [spelt(text), spelt(other?.text ?? "")];
  let at = 0;
  while (at < mine.length && mine[at] === theirs[at]) at++;
  const part = at > OUTPUT_ROOM / 2 ? `…${mine.slice(at - OUTPUT_ROOM / 4)}` : mine;
  const printed = text === "" ? "nothing" : shown(part, OUTPUT_ROOM);
  return code === other?.code || !other ? printed : `${printed} with exit code ${code}`;
}

/** `names` are what to call the old code and the new. */
export function describeDifference(
  { input, theirs, mine, after }: Difference,
  form: Form,
  [old, fresh]: [string, string],
): string {
  const output = "text" in mine ? mine : undefined;
  const gave = "text" in mine ? `gives ${showOutput(mine, theirs)}` : clip(mine.failure ?? "", 110);
  const company = after ? `, after ${count(after, "other")} in one run` : "";
  return `On ${showInput(input, form)}${company}, ${old} gives ${showOutput(theirs, output)}, but ${fresh} ${gave}.`;
}

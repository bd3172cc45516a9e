import { quote } from "../../core/wording.js";
import { readNumber, splitNumber } from "../../formats/number.js";
import type { Reader, Value } from "./reader.js";
import { isId, readValue, UNIT } from "./value.js";

/** The word after a lone number may be a unit or, from `du` or `wc`, a path. Either way it must stay the same. */
function loneValue(number: string, word: string): Value {
  if (/^[-+]?[\d.,]+$/.test(word)) return { problem: `${quote(`${number} ${word}`)} is not one number` };
  return { ...readNumber(number), ...(UNIT.test(word) && { unit: word }) };
}

/** A number on a line of its own, whose address is `score` */
export const loneNumberReader: Reader = {
  id: "bare",
  read({ lines }) {
    const found: Value[] = [];
    for (const line of lines) {
      const lone = splitNumber(line);
      // A linter or a compiler numbers the lines that it quotes, as in `42 |`.
      if (lone && (isId(lone.number) || /^\s+[|│]$/.test(lone.rest))) continue;
      if (lone && /^\s+\S+$/.test(lone.rest)) found.push(loneValue(lone.number, lone.rest.trim()));
      else if (lone && UNIT.test(lone.rest)) found.push(readValue(line));
      if (found.length > 1)
        return [
          ["score", { problem: 'several lines hold only a number; name the one that counts, as in "score: 0.5"' }],
        ];
    }
    return found.map((value) => ["score", value]);
  },
};

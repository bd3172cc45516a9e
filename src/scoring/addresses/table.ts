import { columns } from "../../core/table.js";
import { some } from "../../core/wording.js";
import { showNumber } from "../../formats/number.js";
import { convert } from "../../formats/units.js";
import { isToolForm } from "../../plan/record.js";
import { listed, type Reading } from "../readers/reader.js";
import { isBuiltIn, type Score } from "../run/score.js";
import { type LikelyObjective, likelyObjectives } from "./likely-objectives.js";

const [LIKELIEST, OF_EACH_FORM, UNREADABLE] = [30, 3, 8];
const BETTER = { min: "lower is better", max: "higher is better" };

/** The addresses that are worth a row. Every form keeps a few, so that a long benchmark cannot push out a control. */
export function shownAddresses({ readings }: Pick<Score, "readings">): LikelyObjective[] {
  const counts = new Map<string, number>();
  return likelyObjectives(readings).filter(({ reading: { form, role } }, index) => {
    if (role === "aside") return false;
    const nth = (counts.get(form) ?? 0) + 1;
    counts.set(form, nth);
    return index < LIKELIEST || nth <= (isToolForm(form) ? OF_EACH_FORM : LIKELIEST);
  });
}

/** A value with its unit. A tiny number of seconds is given again in a unit that people can read. */
export function showReading({ value, unit, form }: Reading): string {
  const text = `${isToolForm(form) || !Number.isInteger(value) ? showNumber(value) : value} ${unit ?? ""}`.trim();
  if (unit !== "s" || value <= 0 || value >= 0.01) return text;
  const small = value >= 1e-3 ? "ms" : value >= 1e-6 ? "µs" : "ns";
  return `${text} (${showNumber(convert(value, unit, small) ?? 0, 4)} ${small})`;
}

/** A failed benchmark spoils many addresses, so those that name it come before those that give its position. */
function unreadableRows({ unreadable }: Score): string[][] {
  const isPosition = (address: string) => Number(/(^|\.)\d+\./.test(address));
  const entries = [...unreadable].sort(([a], [b]) => isPosition(a) - isPosition(b));
  const isEcho = (reason: string, index: number) =>
    reason.startsWith("the benchmark") && entries[index - 1]?.[1] === reason;
  return entries
    .filter(([, reason], index) => !isEcho(reason, index))
    .slice(0, UNREADABLE)
    .map(([address, reason]) => [address, `unreadable: ${reason}`]);
}

function aboutTheRest({ readings, unreadable }: Score, rows: readonly string[][]): string {
  const shown = new Set(rows.map(([address]) => address));
  const all = listed(readings);
  const count = all.length + unreadable.size - shown.size;
  if (count === 0) return "";
  const rest = all.filter(([address, { role }]) => role !== "aside" && !shown.has(address));
  const endings = new Set(rest.flatMap(([address]) => /\.[^.]{1,30}$/.exec(address) ?? []));
  return `\n  and ${count} more, which --json lists${endings.size > 0 ? `. They end in ${some([...endings], 12)}` : ""}`;
}

/** What a score holds, the likeliest objective first. It stays short however much was printed. */
export function addressTable(score: Score): string {
  const rows = shownAddresses(score).map(({ address, reading, direction }) => [
    address,
    showReading(reading),
    isBuiltIn(address) ? "(built in)" : direction ? BETTER[direction] : "",
  ]);
  const faults = unreadableRows(score);
  const tables = [rows, faults].filter((part) => part.length > 0).map((part) => columns(part));
  return `Addresses on the base:\n${tables.join("\n")}${aboutTheRest(score, [...rows, ...faults])}`;
}

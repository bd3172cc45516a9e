import { kindOf } from "../../formats/units.js";
import type { Direction } from "../../plan/objective.js";
import { isToolForm } from "../../plan/record.js";
import { listed, type Reading } from "../readers/reader.js";
import { PASSED, SECONDS } from "../run/score.js";
import { directionOfName, mayTurnRound } from "./words.js";

export interface LikelyObjective {
  address: string;
  reading: Reading;
  /** Set where the unit or the name tells it. */
  direction?: Direction;
}

/** These describe the measuring, and not the code. */
const ABOUT_THE_RUN = /(^|[._])(stddev|std|sd|variance|iqr|rme|margin|rounds|runs|samples|iterations|seed)$/;

function directionOfUnit(unit = ""): Direction | undefined {
  const [amount, per] = unit.split("/");
  if (kindOf(per) === "time") return "max";
  return kindOf(amount) || per === "op" ? "min" : undefined;
}

function directionOf(address: string, { form, unit }: Reading): Direction | undefined {
  if (address === PASSED || ABOUT_THE_RUN.test(address)) return undefined;
  if (!isToolForm(form)) {
    return directionOfName(address) ?? (mayTurnRound(address) ? undefined : directionOfUnit(unit));
  }
  if (unit === "%" && /(^|\.)coverage\.\w+$/.test(address)) return "max";
  // The rest of a tool's address is the benchmark's name, which says nothing of the number.
  return /^(wc|iai|linter)/.test(form)
    ? "min"
    : (directionOfUnit(unit) ?? directionOfName(address.split(".").at(-1) ?? ""));
}

/** Lower is likelier. */
function rankOf({ address, reading: { form, role, value }, direction }: LikelyObjective): number {
  if (role === "aside") return 8;
  if (address === PASSED) return 7;
  if (ABOUT_THE_RUN.test(address)) return 6;
  if (address === SECONDS) return 5;
  // What is zero today, such as a count of errors, is more likely a control.
  if (value === 0) return 4;
  if (form === "metric") return 0;
  if (role === "main") return 1;
  // An extreme of a tool's timings is too noisy to improve.
  if (isToolForm(form) && /\.(min|max|p\d+)$/.test(address)) return 4;
  return direction ? 2 : 3;
}

/** Every reading, the likeliest objective first. Equally likely ones stay in the order in which they were read. */
export function likelyObjectives(readings: ReadonlyMap<string, Reading>): LikelyObjective[] {
  const ranked = listed(readings).map(([address, read]) => {
    // Baselines hold this address with no unit, so it gets one only here, to be shown.
    const reading = address === SECONDS ? { ...read, unit: "s" } : read;
    const direction = directionOf(address, reading);
    const objective = { address, reading, ...(direction && { direction }) };
    return { objective, rank: rankOf(objective) };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ objective }) => objective);
}

import { blanksIn } from "../formats/words.js";
import { type Limit, type Operator, readLimit } from "./comparison.js";
import { bareValue, type Field, findField } from "./fields.js";

export const OBJECTIVE_KEYS = ["address", "direction", "bar"];

export type Direction = "min" | "max";

export interface Objective {
  address: string;
  direction: Direction;
  bar: number;
}

export const OPERATOR_FOR: Record<Direction, Operator> = { min: "<=", max: ">=" };

const SYNONYMS: Record<Direction, RegExp> = {
  min: /^(min|minimi[sz]e|minimum|decrease|reduce|down|↓|(low|lower|lowest|less|fewer|smaller|smallest)( is better)?)$/,
  max: /^(max|maximi[sz]e|maximum|increase|raise|up|↑|(high|higher|highest|more|larger|largest|bigger|greater)( is better)?)$/,
};

export function readDirection(text: string): Direction | undefined {
  const word = text.toLowerCase().replace(/[_-]/g, " ");
  return (["min", "max"] as const).find((direction) => SYNONYMS[direction].test(word));
}

/** `min (higher is better)` says both, and so neither. */
function directionOf(field: Field | undefined): Direction | undefined {
  const direction = readDirection(bareValue(field));
  const noted = readDirection(/\w+ is better/i.exec(field?.head ?? "")?.[0] ?? "");
  return noted && noted !== direction ? undefined : direction;
}

/** The bar as it is written. It has neither member while it cannot be read. */
export function readBar(fields: readonly Field[]): Limit {
  const bar = readLimit(findField(fields, "bar")?.head ?? "");
  return "problem" in bar ? {} : bar;
}

/** As much of the objective as its fields give. */
export function readObjective(fields: readonly Field[]): Partial<Objective> {
  const address = bareValue(findField(fields, "address"));
  return {
    address: /^\S+$/.test(address) && blanksIn(address).length === 0 ? address : undefined,
    direction: directionOf(findField(fields, "direction")),
    bar: readBar(fields).limit,
  };
}

export function wholeObjective({ address, direction, bar }: Partial<Objective>): Objective | undefined {
  return address === undefined || direction === undefined || bar === undefined
    ? undefined
    : { address, direction, bar };
}

/** How much better `score` is than `reference`. Negative when it is worse. */
export const gain = (direction: Direction, score: number, reference: number): number =>
  direction === "max" ? score - reference : reference - score;

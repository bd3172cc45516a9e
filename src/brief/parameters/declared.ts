import { error, type Finding } from "../../core/diagnostic.js";
import { didYouMean } from "../../core/did-you-mean.js";
import { messageOf, Unreadable } from "../../core/fault.js";
import { quote } from "../../core/wording.js";
import { isTable } from "../../formats/toml.js";
import type { Brief } from "../brief.js";
import { isText, lineOfKey } from "../key-rules.js";
import { withCpuLimit } from "../kinds/cpu-limit.js";
import { readTable } from "../spine.js";
import { isName } from "./slots.js";

/** A parameter, as the block `toml parameters` declares it. */
export interface Parameter {
  name: string;
  about?: string;
  /** What the whole value has to match. */
  pattern?: string;
  default?: string;
  line?: number;
}

const KEYS = ["about", "pattern", "default"];
const EXAMPLE = 'Write it as `name = "What it is."`, or as `name = { about = "What it is.", pattern = "[a-z]+" }`.';

export const fits = ({ pattern }: Parameter, value: string): boolean =>
  pattern === undefined ||
  withCpuLimit(() => new RegExp(`^(?:${pattern})$`, "u").test(value), "Simplify the parameter's pattern.");

function problemOf(name: string, declared: unknown): [message: string, fix: string] | undefined {
  if (!isName(name)) return [`${quote(name)} cannot be a parameter's name.`, "Use letters, digits, `_` and `-`."];
  if (isText(declared)) return undefined;
  if (!isTable(declared)) return [`The parameter \`${name}\` has the wrong shape.`, EXAMPLE];
  const unknown = Object.keys(declared).find((key) => !KEYS.includes(key));
  if (unknown)
    return [
      `A parameter has no key ${quote(unknown)}.`,
      `${didYouMean(unknown, KEYS)}Its keys are ${KEYS.join(", ")}.`,
    ];
  const other = Object.keys(declared).find((key) => !isText(declared[key]));
  if (other) return [`The \`${other}\` of \`${name}\` is empty, or is not text.`, "Write it in quotes."];
  const parameter: Parameter = { name, ...declared };
  try {
    new RegExp(parameter.pattern ?? "", "u");
  } catch (thrown) {
    return [`${messageOf(thrown)}.`, `Correct the pattern of \`${name}\`.`];
  }
  if (parameter.default === undefined || fits(parameter, parameter.default)) return undefined;
  return [`The default of \`${name}\` does not match its pattern.`, "Change one of the two."];
}

/** The parameters that a brief declares, or undefined when it has no such block. Throws `Unreadable`. */
export function declaredParameters({ parameterBlock }: Brief): Parameter[] | undefined {
  if (!parameterBlock) return undefined;
  const { lines, fence } = parameterBlock;
  const entries = Object.entries(readTable(lines, fence));
  const lineOf = (name: string) => lineOfKey(lines, name)?.line ?? fence;
  const problems = entries.flatMap(([name, declared]): Finding[] => {
    const problem = problemOf(name, declared);
    return problem ? [error(...problem, { line: lineOf(name) })] : [];
  });
  if (problems.length > 0) throw new Unreadable(problems);
  return entries.map(([name, declared]) => ({
    name,
    line: lineOf(name),
    ...(isTable(declared) ? declared : { about: `${declared}` }),
  }));
}

import { usageFault } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { quote } from "../../core/wording.js";
import { normalizePath } from "../../formats/paths.js";
import { languageOf } from "../inputs/languages.js";

/** A function, as in `src/text.py:wrap`. Its name may also be `Class.method`, or `default`. */
export interface NamedFunction {
  file: string;
  name: string;
  /** The command that starts Python, where that is not `python3`. */
  python?: string;
}

export function readFunction(typed: string): NamedFunction {
  const [, file = "", name = ""] =
    /^(.+?):{1,2}([\p{ID_Continue}$]+(?:\.[\p{ID_Continue}$]+)?)(?:\(\))?$/u.exec(typed.trim()) ?? [];
  if (!name)
    throw usageFault(
      `${quote(typed)} does not name a file and a function.`,
      "Write it as in `src/text.py:wrap`, `lib/cache.ts:Cache.get` or `index.js:default`.",
    );
  if (!languageOf(file))
    throw usageFault(
      `${quote(file)} is not Python, JavaScript or TypeScript.`,
      "Give the file's path with its ending. For another language, leave `--function` out and name a benchmark.",
    );
  return { file: normalizePath(file), name };
}

/** One of our own commands on that function, as it stands in a plan. */
export function functionCommand(
  verb: "score" | "compare" | "repeat",
  { file, name, python }: NamedFunction,
  ...more: string[]
): string {
  const flags = python && python !== "python3" ? ["--python", python] : [];
  return ["holdshort", "function", verb, `${file}:${name}`, ...more, ...flags].map(shellWord).join(" ");
}

export const isFunctionScorer = (scorer = ""): boolean => scorer.startsWith("holdshort function score ");

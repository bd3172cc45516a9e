import type { FunctionOptions } from "../../commands/function.js";
import { add, caller, type Program } from "../declare.js";
import { addHelpCommand } from "../help.js";
import { write } from "../write.js";

/** Only a failure is left to print, since each line was printed as it came. */
const onLines = (name: "compareFunction" | "repeatFunction") => async (options: FunctionOptions) => {
  const [commands, { text }] = await Promise.all([
    import("../../commands/function.js"),
    import("node:stream/consumers"),
  ]);
  const result = await commands[name]({
    ...options,
    input: await text(process.stdin),
    onLine: (line) => write("stdout", `${line}\n`),
  });
  return result.ok ? undefined : result;
};

const PYTHON = ["--python <command>", "what starts Python (default: python3)"] as const;

export function addFunctionCommands(program: Program): void {
  const call = caller(program);
  const score = "function score text.py:wrap auto/q1/timing.json";
  const group = add(program, "function", "what a plan from --function runs: score, compare", score);

  add(group, "score <function> <timing>", "time the function in this folder on new calls", score)
    .option("--profile", "say where the time goes instead")
    .option(...PYTHON)
    .action(async (name, timing, flags) =>
      call((await import("../../commands/function.js")).scoreFunction, { function: name, timing, ...flags }),
    );

  add(group, "compare <function>", "print what it does with each call on stdin", "function compare text.py:wrap")
    .option(...PYTHON)
    .action((name, flags) => call(onLines("compareFunction"), { function: name, ...flags }));

  add(
    group,
    "repeat <function>",
    "time each call on stdin when it is new, and when it comes again",
    "function repeat text.py:wrap",
  )
    .option(...PYTHON)
    .action((name, flags) => call(onLines("repeatFunction"), { function: name, ...flags }));

  addHelpCommand(group, "function help score");
}

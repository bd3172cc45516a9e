import { type Command, type CommandUnknownOpts, Option } from "@commander-js/extra-typings";
import type { Options } from "../core/options.js";
import type { Action } from "./action.js";

export const withGlobalFlags = (top: Command) =>
  top
    .option("--plan <file>", "the plan, when there are several or it is not under auto/")
    .option("--json", "print the result as one JSON object");

export type Program = ReturnType<typeof withGlobalFlags>;

export const examples = (...lines: string[]): string =>
  `\nExample${lines.length > 1 ? "s" : ""}:${lines.map((line) => `\n  holdshort ${line}`).join("")}`;

/** Adds a command. Its examples are written without the program's name. */
export const add = <Usage extends string>(
  parent: CommandUnknownOpts,
  usage: Usage,
  summary: string,
  ...lines: [string, ...string[]]
) =>
  parent
    .command(usage)
    .description(summary)
    .addHelpText("after", examples(...lines));

/** TypeScript lets an unknown key pass beside optional ones. This makes a flag that fills no option an error. */
type NoneBeyond<Given, Taken> = Record<Exclude<keyof Given, keyof NonNullable<Taken>>, never>;

/** Gives the function that runs an action on a command's flags and arguments, and prints its result. */
export const caller =
  (program: Program) =>
  async <Taken, Given extends Taken>(
    action: Action<Taken>,
    given: Given & NoneBeyond<Given, Taken>,
    format?: string,
  ) => {
    const { plan, json } = program.opts();
    const { runAction } = await import("./action.js");
    await runAction(action, { ...({ plan } satisfies Options), ...given }, { json, format });
  };

/** Anything but plain digits becomes NaN, which the command refuses in its own words. */
export const whole = (value: string): number => (/^\d+$/.test(value) ? Number(value) : Number.NaN);

/** A word from a fixed list. It is not checked here, because the command refuses any other in its own words. */
export const oneOf = <Word extends string>(value: string) => value as Word;

export const setOption = () =>
  new Option("--set <name=value>", "fill {{name}} in the brief; give it once for each parameter").argParser(
    (pair, earlier: string[] = []) => [...earlier, pair],
  );

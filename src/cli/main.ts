import { CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { buildProgram } from "./program.js";

declare const VERSION: string;

async function main(): Promise<void> {
  const program = buildProgram(VERSION);
  // A call that cannot be parsed is reported under the last command that was recognised.
  let reached: CommandUnknownOpts = program;
  const follow = (_: unknown, next: CommandUnknownOpts) => {
    reached = next.hook("preSubcommand", follow);
  };
  try {
    await program.hook("preSubcommand", follow).parseAsync();
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const { reportError } = await import("./report-error.js");
    await reportError(thrown, reached);
  }
}

void main();

import { type Command, CommanderError } from "commander";
import { buildProgram } from "./program.js";

async function main(): Promise<void> {
  const program = buildProgram();
  // A call that cannot be parsed is reported for the command that it got as far as, in the format that it asked for.
  let reached = program;
  const follow = (_: Command, next: Command) => {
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

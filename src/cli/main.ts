import { CommanderError } from "commander";
import { buildProgram } from "./program.js";

async function main(args: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure of ours.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  try {
    await buildProgram(args).parseAsync(args, { from: "user" });
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const { reportMishap } = await import("./mishap.js");
    await reportMishap(thrown, args);
  }
}

void main(process.argv.slice(2));

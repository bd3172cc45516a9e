import { fstatSync, writeFileSync } from "node:fs";
import { isatty } from "node:tty";
import { messageOf } from "../core/fault.js";

/** Writes to stdout or stderr. When that is a file, Node's stream would not notice that the disk is full. */
export function write(stream: "stdout" | "stderr", text: string): void {
  const descriptor = stream === "stdout" ? 1 : 2;
  const stat = fstatSync(descriptor);
  if (stat.isFIFO() || stat.isSocket() || isatty(descriptor)) {
    // A reader that has seen enough, such as `head`, is no failure of ours.
    if (process[stream].listenerCount("error") === 0) process[stream].on("error", () => {});
    process[stream].write(text);
    return;
  }
  try {
    writeFileSync(descriptor, text);
  } catch (thrown) {
    if (stream === "stderr") return;
    process.exitCode = 2;
    write(
      "stderr",
      `error [environment]: The output could not be written whole: ${messageOf(thrown)}\n  fix: Check the free space, then try again.\n`,
    );
  }
}

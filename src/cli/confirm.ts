import { createInterface } from "node:readline";
import type { Consent } from "../commands/shared/consent.js";

/** Asks on the terminal. Undefined when there is none, so that nothing ever waits for input that cannot come. */
export function terminalConfirm(signal: AbortSignal | undefined): Consent["confirm"] {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  return (preview, question) =>
    new Promise((resolve) => {
      process.stderr.write(`${preview}\n\n`);
      const terminal = createInterface({ input: process.stdin, output: process.stderr, signal });
      terminal.on("close", () => resolve(false));
      terminal.question(`${question} [y/N] `, (answer) => {
        resolve(/^y(es)?$/i.test(answer.trim()));
        terminal.close();
      });
    });
}

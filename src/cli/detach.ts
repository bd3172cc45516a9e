import { closeSync, openSync } from "node:fs";
import { type RunOptions, run } from "../commands/run/run.js";
import { withPlan } from "../commands/shared/with-plan.js";
import { environmentFault } from "../core/fault.js";
import { command, say } from "../core/message.js";
import type { Result } from "../core/result.js";
import { startInBackground } from "../exec/background.js";
import { ledgerOf } from "../search/ledger/ledger-file.js";
import { RunFiles } from "../search/machine/run-files.js";

// The search in the background talks to the command that started it until the rehearsal is over.
// So the owner sees the preview, gives the go, and hears of anything that keeps it from starting.

type Word = { progress: string } | { ask: [string, string] } | { started: true } | { result: Result };

const MARK = "HOLDSHORT_DETACHED";

/** Its half. `mayAsk` is whether the other has a terminal. */
async function runInBackground(options: RunOptions, mayAsk: boolean): Promise<Result> {
  const tell = (word: Word) =>
    new Promise((resolve) => (process.connected ? process.send?.(word, resolve) : resolve(undefined)));
  const leave = (word: Word) => tell(word).then(() => process.connected && process.disconnect());
  const result = await run({
    ...options,
    onProgress(progress) {
      options.onProgress?.(progress);
      void tell({ progress });
    },
    confirm: mayAsk
      ? (...ask) =>
          new Promise((resolve) => {
            process.once("message", (answer) => resolve(answer === true)).once("disconnect", () => resolve(false));
            void tell({ ask });
          })
      : undefined,
    onStarted: () => void leave({ started: true }),
  });
  await leave({ result });
  return result;
}

async function startAndLeave(options: RunOptions): Promise<Result> {
  let early: Result | undefined;
  const own = await withPlan<object>("run", options, async (file) => {
    const { log } = new RunFiles(ledgerOf(file).absolute);
    const descriptor = openSync(log, "a");
    const child = startInBackground(process.argv.slice(1), { [MARK]: options.confirm ? "ask" : "1" }, descriptor);
    closeSync(descriptor);
    options.signal?.addEventListener("abort", () => child.kill("SIGINT"));
    const isStarted = await new Promise<boolean>((resolve) => {
      child.once("disconnect", () => resolve(false));
      child.on("message", (word: Word) => {
        if ("progress" in word) options.onProgress?.(word.progress);
        else if ("ask" in word)
          void options.confirm?.(...word.ask).then((answer) => child.connected && child.send(answer));
        else if ("result" in word) early = word.result;
        else resolve(true);
      });
    });
    child.unref();
    if (!isStarted) throw environmentFault("The search ended before it had begun.", `Read ${log}.`);
    return {
      data: { pid: child.pid, log },
      before: say`The search is running in the background. Its log is ${log}.\n${command("stop")} ends it.`,
      next: file.formatCommand("status"),
    };
  });
  return early ?? own;
}

/** `run --detach`, in the command that was typed and in the one that it starts. */
export function runDetached(options: RunOptions): Promise<Result> {
  const mark = process.send && process.env[MARK];
  delete process.env[MARK];
  return mark ? runInBackground(options, mark === "ask") : startAndLeave(options);
}

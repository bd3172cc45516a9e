import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../../core/caller.js";
import { clip, oneLine } from "../../core/wording.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { howItEnded, succeeded } from "../../exec/runner.js";
import { masked } from "../../exec/secrets.js";
import { endOfOutput } from "../../formats/terminal-output.js";

const SECONDS = 20;
/** How long the end of a run waits for what is still to be sent. */
const LAST_SECONDS = 10;

export type News = { text: string } & (
  | { event: "gain"; attempt: number; score?: number }
  | { event: "wait" }
  | { event: "stop"; stop: string | null }
);

/** Gives each piece of news to the plan's `notify` command, in order. The search never waits for it. */
export class Notifier {
  #sent: Promise<unknown> = Promise.resolve();
  readonly #over = new AbortController();

  constructor(
    readonly command: string | undefined,
    readonly cwd: string,
    readonly caller: Caller,
  ) {}

  tell(news: News): void {
    const { command, cwd, caller } = this;
    if (!command) return;
    const input = `${JSON.stringify({ ...news, text: masked(oneLine(news.text)) })}\n`;
    const send = async () => {
      const run = await plainRunner.run(command, { cwd, input, seconds: SECONDS, signal: this.#over.signal });
      if (!succeeded(run))
        caller.onProgress?.(`Warning: \`notify\` ${howItEnded(run)}. ${clip(oneLine(endOfOutput(run)), 200)}`.trim());
    };
    // The last news does not queue behind a command that hangs.
    const turn =
      news.event === "stop" ? Promise.race([this.#sent, sleep(2000, undefined, { ref: false })]) : this.#sent;
    this.#sent = Promise.allSettled([this.#sent, turn.then(send)]);
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.#over.abort(), LAST_SECONDS * 1000);
    await this.#sent.finally(() => clearTimeout(timer));
  }
}

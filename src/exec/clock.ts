import type { Stream } from "./pipes.js";

const LONGEST_TIMER = 2 ** 31 - 1;

/** Times a command and limits it: from when it is told to start, or between two marks in the command's output. */
export class Clock {
  expire = () => {};
  readonly expired = new Promise<void>((resolve) => {
    this.expire = resolve;
  });
  #from?: number;
  #to?: number;
  #timer?: NodeJS.Timeout;
  /** The end of each stream, since a mark may be split between two reads. */
  readonly #recent = { stdout: "", stderr: "" };

  constructor(
    readonly limit: number,
    readonly marks?: { start: string; end: string },
  ) {}

  get started(): boolean {
    return this.#from !== undefined;
  }

  start(): void {
    this.#from = performance.now();
    this.#timer = setTimeout(this.expire, Math.min(this.limit * 1000, LONGEST_TIMER));
  }

  listen(stream: Stream, chunk: Buffer): void {
    if (!this.marks) return;
    const text = this.#recent[stream] + chunk.toString("latin1");
    this.#recent[stream] = text.slice(-this.marks.start.length);
    if (!this.started && text.includes(this.marks.start)) this.start();
    // The last one counts, so a command cannot stop its own clock early.
    if (text.includes(this.marks.end)) this.#to = performance.now();
  }

  secondsAt(ended: number): number {
    return Math.max(0, (this.#to ?? ended) - (this.#from ?? ended)) / 1000;
  }

  unmarked(output: string): string {
    return this.marks ? output.replace(new RegExp(`(${this.marks.start}|${this.marks.end})\\r?\\n?`, "g"), "") : output;
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}

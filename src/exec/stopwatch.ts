import type { Stream } from "./pipes.js";
import { awake } from "./time.js";

const LONGEST_TIMER = 2 ** 31 - 1;

/** Times a command and limits it: from when it is told to start, or between two marks in the command's output. */
export class Stopwatch {
  expire = () => {};
  readonly expired = new Promise<void>((resolve) => {
    this.expire = resolve;
  });
  #from?: number;
  #to?: number;
  #timer?: NodeJS.Timeout;
  #suspensions = 0;
  /** The end of each stream, since a mark may be split between two reads. */
  readonly #recent = { stdout: "", stderr: "" };

  constructor(
    readonly limit: number,
    readonly marks?: { start: string; end: string },
  ) {}

  get started(): boolean {
    return this.#from !== undefined;
  }

  /** Whether it started and its end mark never came. */
  get isOpen(): boolean {
    return this.marks !== undefined && this.started && this.#to === undefined;
  }

  get wasSuspended(): boolean {
    return this.started && awake().suspensions > this.#suspensions;
  }

  /** Limits the wait for the start mark. */
  queue(seconds: number): void {
    this.#expireAt(awake().seconds + seconds);
  }

  start(): void {
    const now = awake();
    this.#suspensions = now.suspensions;
    this.#expireAt(now.seconds + this.limit);
    this.#from = performance.now();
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

  /** A timer may fire as the machine wakes, so the time is looked at again. */
  #expireAt(deadline: number): void {
    this.cancel();
    const left = deadline - awake().seconds;
    if (left > 0) this.#timer = setTimeout(() => this.#expireAt(deadline), Math.min(left * 1000, LONGEST_TIMER));
    else this.expire();
  }
}

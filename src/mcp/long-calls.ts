import { setTimeout as sleep } from "node:timers/promises";

/** These hosts end a call after a fixed time, whatever progress it reports. Each is answered a little sooner. */
const PATIENCE: [client: RegExp, seconds: number][] = [
  [/codex/i, 50],
  [/gemini/i, 540],
];

export const patienceOf = (client = ""): number | undefined => PATIENCE.find(([name]) => name.test(client))?.[1];

interface Job<T> {
  done: Promise<T>;
  stop: AbortController;
  last: string;
  listener?: (message: string) => void;
}

/** Work that may outlast a call. The same call, made again, goes on waiting for it. */
export class LongCalls<T> {
  readonly #jobs = new Map<string, Job<T>>();

  /** Gives the work's result, or its last word of progress once `seconds` have passed. */
  async wait(
    key: string,
    work: (signal: AbortSignal, onProgress: (message: string) => void) => Promise<T>,
    call: { signal: AbortSignal; seconds?: number; onProgress(message: string): void },
  ): Promise<{ result: T } | { last: string }> {
    const job = this.#jobs.get(key) ?? this.#start(key, work);
    job.listener = call.onProgress;
    const [cancel, answered] = [() => job.stop.abort(), new AbortController()];
    call.signal.addEventListener("abort", cancel);
    const finished = job.done.then((result) => ({ result }));
    const late = call.seconds && sleep(call.seconds * 1000, undefined, answered).then(() => ({ last: job.last }));
    let isOver = true;
    try {
      const outcome = await Promise.race([finished, late || finished]);
      isOver = "result" in outcome;
      return outcome;
    } finally {
      answered.abort();
      call.signal.removeEventListener("abort", cancel);
      job.listener = undefined;
      if (isOver) this.#jobs.delete(key);
    }
  }

  stopAll(): void {
    for (const { stop } of this.#jobs.values()) stop.abort();
  }

  #start(key: string, work: Parameters<LongCalls<T>["wait"]>[1]): Job<T> {
    const stop = new AbortController();
    const onProgress = (message: string) => {
      job.last = message;
      job.listener?.(message);
    };
    const job: Job<T> = { stop, last: "", done: Promise.resolve().then(() => work(stop.signal, onProgress)) };
    this.#jobs.set(key, job);
    return job;
  }
}

import type { Worker } from "../ports.js";

/** Keeps workers' workspaces between attempts, since a new one costs a checkout and a `prepare`. */
export class Workers {
  readonly #idle: Worker[] = [];

  constructor(readonly open: () => Promise<Worker>) {}

  /** Has one ready for the next `use`. */
  async prepare(): Promise<void> {
    if (this.#idle.length === 0) this.#idle.push(await this.open());
  }

  /** Lends a worker. If the work throws, its workspace may be wrecked, and is removed. */
  async use<T>(work: (worker: Worker) => Promise<T>): Promise<T> {
    const worker = this.#idle.pop() ?? (await this.open());
    try {
      const result = await work(worker);
      this.#idle.push(worker);
      return result;
    } catch (thrown) {
      await worker.close();
      throw thrown;
    }
  }

  closeIdle(): Promise<unknown> {
    return Promise.all(this.#idle.splice(0).map((worker) => worker.close()));
  }
}

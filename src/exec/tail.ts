/** Keeps the last bytes of a stream in a ring, so memory does not grow with what is printed. */
export class Tail {
  // Pages that are never written cost nothing.
  readonly #ring: Buffer;
  #written = 0;

  constructor(limit: number) {
    this.#ring = Buffer.allocUnsafeSlow(limit);
  }

  get truncated(): boolean {
    return this.#written > this.#ring.length;
  }

  add(chunk: Buffer): void {
    for (let from = 0; from < chunk.length; ) {
      const copied = chunk.copy(this.#ring, this.#written % this.#ring.length, from);
      from += copied;
      this.#written += copied;
    }
  }

  /** What was kept, less a first line that lost its start: half a line could read as another name or number. */
  text(): string {
    if (!this.truncated) return this.#ring.toString("utf8", 0, this.#written);
    const at = this.#written % this.#ring.length;
    const text = Buffer.concat([this.#ring.subarray(at), this.#ring.subarray(0, at)]).toString();
    const firstEnd = text.search(/[\r\n]/);
    return firstEnd < 0 ? "" : text.slice(firstEnd + 1);
  }
}

import { sha256 } from "../../core/digest.js";

/** A repeatable stream of choices. The same seed always makes the same exam. */
export class Random {
  #drawn = 0;

  constructor(readonly seed: string) {}

  hex(length: number): string {
    return sha256(`${this.seed} ${this.#drawn++}`).slice(0, length);
  }

  /** A whole number from `least` to `most`. */
  int(least: number, most: number): number {
    return least + (Number.parseInt(this.hex(8), 16) % (most - least + 1));
  }

  flip(): boolean {
    return this.int(0, 1) === 1;
  }

  pick<T>(items: readonly [T, ...T[]]): T {
    return items[this.int(0, items.length - 1)] ?? items[0];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.hex(8) }));
    return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
  }

  list(least: number, most: number): number[] {
    return Array.from({ length: this.int(0, 12) }, () => this.int(least, most));
  }
}

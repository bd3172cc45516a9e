import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

/** Chance, drawn from a seed. */
export class Dice {
  readonly #generator;

  constructor(seed: number) {
    this.#generator = mersenne(seed);
  }

  /** From 0 up to 1. */
  share(): number {
    return uniformFloat64(this.#generator);
  }

  chance(share: number): boolean {
    return this.share() < share;
  }

  /** A whole number from 0 to `most`. */
  upTo(most: number): number {
    return Math.floor(this.share() * (most + 1));
  }

  /** A whole number of which each size is as likely as the next: ten as a hundred, and a hundred as a thousand. */
  magnitude(least: number, most: number): number {
    return Math.round(least * (most / least) ** this.share());
  }

  /** The list must not be empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.upTo(items.length - 1)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const keyed = items.map((item) => ({ item, key: this.share() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** Deals the items in a random order, again and again. Unlike picking, that soon reaches every one. */
  dealer<T>(items: readonly T[]): () => T {
    let deck: T[] = [];
    return () => {
      if (deck.length === 0) deck = this.shuffled(items);
      return deck.pop() as T;
    };
  }
}

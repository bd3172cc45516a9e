import type { Json } from "./input.js";
import { ANY_SHAPE, FIXED, isRecord, type Shape } from "./shape.js";
import type { Variation } from "./variation.js";
import { varyNumber } from "./vary-number.js";
import { varyText } from "./vary-text.js";

const LONGEST_LIST = 3000;

/** Varies values within the types that the samples show. */
export class ValueVariation {
  constructor(
    readonly variation: Variation,
    /** JavaScript has one type of number, so a whole sample does not rule out a fraction. */
    readonly hasOneNumberType: boolean,
  ) {}

  vary(value: Json, shape: Shape): Json {
    const { variation } = this;
    const { dice, reach } = variation;
    if (shape.isAnything && reach === "usual" && dice.chance(0.1))
      return dice.pick<Json>([null, true, false, 0, "", [], {}]);
    const takesOther = value === null || (shape.isChoice ? dice.chance(0.9) : reach === "usual" && dice.chance(0.05));
    if (takesOther) return shape.seen.length > 0 ? dice.pick(shape.seen) : value;
    if (typeof value === "boolean") return !value;
    if (typeof value === "number") return varyNumber(value, shape.hasFraction || this.hasOneNumberType, variation);
    if (typeof value === "string") return varyText(value, shape.texts, variation);
    if (isRecord(value)) return FIXED in value ? value : this.#record(value, shape);
    return shape.slots ? this.#tuple(value, shape.slots) : this.#list(value, shape.item);
  }

  /** One of these places. A choice is seldom worth the turn. */
  #placeAmong(shapes: readonly (Shape | undefined)[]): number {
    const { dice } = this.variation;
    const open = shapes.flatMap((shape, at) => (shape?.isChoice ? [] : at));
    return open.length > 0 && dice.chance(0.9) ? dice.pick(open) : dice.upTo(shapes.length - 1);
  }

  /** Varies one part. Now and then it copies another part of its type instead, since equal arguments are an edge too. */
  #oneOf(parts: readonly Json[], shapes: readonly (Shape | undefined)[]): Json[] {
    const at = this.#placeAmong(shapes);
    const [part, shape = ANY_SHAPE] = [parts[at], shapes[at]];
    if (part === undefined) return [...parts];
    const from = this.#placeAmong(shapes);
    const twin = parts[from];
    const isAlike =
      typeof twin === typeof part && typeof twin !== "object" && shapes[from]?.hasFraction === shape.hasFraction;
    const isCopied = twin !== undefined && isAlike && from !== at && !shape.isChoice && this.variation.dice.chance(0.1);
    return parts.with(at, isCopied ? twin : this.vary(part, shape));
  }

  #tuple(parts: Json[], slots: readonly Shape[]): Json[] {
    const { dice } = this.variation;
    // Some samples may leave out the last arguments.
    const next = slots[parts.length];
    if (next && dice.chance(0.15)) return [...parts, dice.pick(next.seen)];
    return this.#oneOf(parts, slots.slice(0, parts.length));
  }

  #list(items: Json[], item: Shape | undefined): Json[] {
    if (!item) return items;
    const { variation } = this;
    const { dice, reach } = variation;
    const at = () => dice.upTo(items.length);
    const any = () => dice.pick(items.length > 0 && dice.chance(0.6) ? items : item.seen);
    const varyOne = () =>
      items.length > 0
        ? this.#oneOf(
            items,
            items.map(() => item),
          )
        : [this.vary(any(), item)];
    const stretch = () => {
      const length = variation.length(LONGEST_LIST);
      const isVaried = dice.chance(0.5);
      // It is the list that is to be long, and not each item too.
      variation.reach = "usual";
      const longer = Array.from({ length }, () => (isVaried ? this.vary(any(), item) : any()));
      variation.reach = reach;
      return longer;
    };
    if (reach !== "usual") return reach === "long" && dice.chance(0.5) ? stretch() : varyOne();
    return dice.pick([
      ...[varyOne, varyOne, varyOne, varyOne, varyOne, stretch],
      () => items.map((each) => this.vary(each, item)),
      () => items.slice(0, dice.pick([0, 1, at()])),
      () => items.toSpliced(at(), 1),
      () => items.toSpliced(at(), 0, any()),
      () => items.toSpliced(at(), 0, this.vary(any(), item)),
      () => [...items, ...items],
      () => dice.shuffled(items),
      () => dice.pick([items.toReversed(), items.toSorted((a, b) => ((a ?? 0) < (b ?? 0) ? -1 : 1))]),
    ])();
  }

  #record(record: Record<string, Json>, { members, optional, isMap }: Shape): Json {
    const { variation } = this;
    const { dice } = variation;
    const entries = Object.entries(record);
    if (variation.reach === "usual" && optional.length > 0 && dice.chance(0.25)) {
      const key = dice.pick(dice.chance(0.5) ? optional : [...entries.map(([key]) => key), ...optional]);
      const added: [string, Json] = [
        isMap ? varyText(key, optional, variation) : key,
        dice.pick(members.get(key)?.seen ?? [null]),
      ];
      const isDropped = Object.hasOwn(record, key) && optional.includes(key) && dice.chance(0.5);
      return Object.fromEntries(isDropped ? entries.filter(([other]) => other !== key) : [...entries, added]);
    }
    const keys = dice.chance(0.05) ? dice.shuffled(Object.keys(record)) : Object.keys(record);
    const parts = this.#oneOf(
      keys.map((key) => record[key] ?? null),
      keys.map((key) => members.get(key)),
    );
    return Object.fromEntries(keys.map((key, at) => [key, parts[at] ?? null]));
  }
}

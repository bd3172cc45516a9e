import { distance } from "fastest-levenshtein";

/** The known name that `typed` is most likely a slip for. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const allowed = typed.length <= 3 ? 1 : typed.length <= 8 ? 2 : 3;
  const ranked = [...known].map((name) => ({ name, apart: distance(typed.toLowerCase(), name.toLowerCase()) }));
  return ranked.filter(({ apart }) => apart <= allowed).sort((a, b) => a.apart - b.apart)[0]?.name;
}

/** A sentence that suggests the nearest name, with a space after it, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const name = nearest(typed, known);
  return name === undefined ? "" : `Did you mean \`${name}\`? `;
}

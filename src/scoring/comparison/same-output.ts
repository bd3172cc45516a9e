/** What the code did with one input. */
export interface Output {
  text: string;
  /** The exit code, where the command runs once for each input. */
  code?: number;
}

const DEFAULT_TOLERANCE = 1e-9;

const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`;
/** In JSON, digits inside a string are text. */
const JSON_PARTS = new RegExp(String.raw`("(?:\\.|[^"\\])*"|${NUMBER})`);
/** In other output, so are digits that belong to a word or a version. */
const TEXT_PARTS = new RegExp(String.raw`((?<![\w.])${NUMBER}(?!\w|\.\d))`);

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function isClose(a: string, b: string, inJson: boolean, tolerance: number | undefined): boolean {
  // Two ids or counts that differ in their tenth digit differ, unless the owner has said otherwise.
  if (tolerance === undefined && !/[.e]/i.test(a + b)) return false;
  const [x, y] = [Number(a), Number(b)];
  // In text, `1.50` for `1.5` is another way of printing, and no rounding error.
  if (x === y) return inJson || x === 0;
  return Math.abs(x - y) <= (tolerance ?? DEFAULT_TOLERANCE) * Math.max(Math.abs(x), Math.abs(y));
}

/** Whether two outputs are the same, but for numbers that are within the relative tolerance. */
export function isSameOutput(a: Output, b: Output, tolerance?: number): boolean {
  if (a.code !== b.code) return false;
  if (a.text === b.text) return true;
  const inJson = isJson(a.text) && isJson(b.text);
  const [mine = [], theirs = []] = [a, b].map(({ text }) => text.split(inJson ? JSON_PARTS : TEXT_PARTS));
  return (
    mine.length === theirs.length &&
    mine.every(
      (part, at) => part === theirs[at] || (at % 2 === 1 && isClose(part, theirs[at] ?? "", inJson, tolerance)),
    )
  );
}

/** Words that are not ours, such as a worker's. No format makes a link or a mention of them. */
interface Quoted {
  quoted: string;
}

export type Text = string | Quoted;

/** A row that a page can open. Markdown shows only its cells. */
export interface Fold {
  id: string;
  cells: Text[];
  tone?: "good" | "bad";
  inside: Document;
}

/** A report, before it has a format. Its text has no markup but code marks, and each format escapes the rest. */
export type Part =
  | { heading: string; level: 1 | 2 }
  | { text: string; strong?: boolean }
  | { list: string[] }
  | { head: string[]; rows: Text[][] }
  | { head: string[]; folds: Fold[] }
  | { code: string; language?: "diff" }
  /** Markup of our own making, which only a page can show. */
  | { svg: string };

export type Document = (Part | false | undefined)[];

/** A heading and its parts, or nothing when it has none. */
export const section = (heading: string, ...parts: Document): Document =>
  parts.some(Boolean) ? [{ heading, level: 2 }, ...parts] : [];

export const list = (items: readonly (string | false | undefined)[]): Part | false =>
  items.some(Boolean) && { list: items.flatMap((item) => item || []) };

/**
 * Splits text at backticks, so that every second piece is code.
 * Code has to start a word, since Markdown takes a backtick straight after a URL for part of the link.
 */
export const splitAtCode = (text: string): string[] => text.split(/(?<=^|\s|\s\()`([^`]+)`(?!`)/);

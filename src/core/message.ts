import { commandFormatter, type FormatCommand } from "./format-command.js";

/** One of our commands, by its arguments. How it starts, and which plan it names, is known only when it is printed. */
interface CommandSpan {
  command: string;
  /** It stands on a line of its own, with no code marks. */
  bare?: boolean;
}

/** Words that a terminal may colour. */
export interface Toned {
  text: string;
  tone: "bad" | "caution" | "good" | "strong";
}

export type Span = string | CommandSpan | Toned;

/** Something to tell the user. Commands and colour are parts of their own, so no quoted text can pass for either. */
export type Message = Span | readonly Span[];

type Optional = Message | false | null | undefined;

export const command = (args: string): CommandSpan => ({ command: args });

export const toned = (tone: Toned["tone"], text: string): Toned => ({ text, tone });

const spansOf = (whole: Message): Span[] => [whole].flat().filter((span) => span !== "");

/** Builds a message from a template, whose values may be messages themselves. */
export const say = (strings: TemplateStringsArray, ...values: (Message | number)[]): Span[] =>
  strings.flatMap((text, index) => {
    const value = values[index] ?? "";
    return [...spansOf(text), ...spansOf(typeof value === "number" ? `${value}` : value)];
  });

/** Joins the messages that say something. */
export const joinMessages = (parts: readonly Optional[], separator: string): Span[] =>
  parts
    .map((part) => spansOf(part || ""))
    .filter((spans) => spans.length > 0)
    .flatMap((spans, index) => (index > 0 ? [separator, ...spans] : spans));

export const messageParagraphs = (...parts: Optional[]): Span[] => joinMessages(parts, "\n\n");

/** Writes each command out, so that it runs as printed. */
export const withCommands = (whole: Message, formatCommand: FormatCommand): (string | Toned)[] =>
  spansOf(whole).map((span) => {
    if (typeof span === "string" || "tone" in span) return span;
    return span.bare ? formatCommand(span.command) : `\`${formatCommand(span.command)}\``;
  });

export const plainText = (whole: Message, formatCommand: FormatCommand = commandFormatter({})): string =>
  withCommands(whole, formatCommand)
    .map((span) => (typeof span === "string" ? span : span.text))
    .join("");

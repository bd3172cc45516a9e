import type { FormatCommand } from "../core/format-command.js";
import { plainText, type Span } from "../core/message.js";
import type { Page } from "./brief.js";

const COMMAND = /`holdshort ([a-z][^`\n]*)`|(?<=^[ \t]{0,80}(?:\$ )?)holdshort ([a-z][^`\n]*)$/gm;

/** Reads a template's text into words and commands: each `holdshort …` in code marks, or alone on a line. */
export function readCommands(template: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (const { 0: whole, 1: marked, 2: bare = "", index } of template.matchAll(COMMAND)) {
    spans.push(template.slice(from, index), marked ? { command: marked } : { command: bare, bare: true });
    from = index + whole.length;
  }
  return [...spans, template.slice(from)];
}

/** A template's text, with commands that run as printed. */
export const renderTemplate = (template: string, formatCommand: FormatCommand): string =>
  plainText(readCommands(template), formatCommand);

/** A copy of JSON data, with each of its texts changed. */
export const mapTexts = <Data>(data: Data, change: (text: string) => string): Data =>
  JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? change(value) : value));

/** A page as it is served. */
export function renderPage({ step, id, title, spine, prose }: Page, formatCommand: FormatCommand): Page {
  const render = (text: string) => renderTemplate(text, formatCommand);
  const served = { ...mapTexts(spine, render), ...(spine.checks && { checks: spine.checks }) };
  return { step, id, title, spine: served, prose: render(prose) };
}

/** The arguments of the command that a `next_action` names, if it is one of ours. */
export function nextArguments(nextAction: string): string | undefined {
  const [, marked, bare] =
    /`holdshort ([^`]+)`|\bholdshort (setup (?:begin|done|step(?: [\w-]+)?)(?: --(?:live|probed))*)/.exec(nextAction) ??
    [];
  return marked ?? bare;
}

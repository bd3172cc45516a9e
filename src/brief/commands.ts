import type { Diagnostic } from "../text/diagnostic.js";
import type { Page } from "./brief.js";

/** Turns the arguments of one of our commands into a command line that runs as printed. */
export type Spell = (args: string) => string;

/** Respells each `holdshort …` that stands in code marks or alone on a line. */
export const spellCommands = (text: string, spell: Spell): string =>
  text
    .replace(/^([ \t]*(?:\$ )?)holdshort ([a-z][^`\n]*)$/gm, (_, lead: string, args: string) => lead + spell(args))
    .replace(/`holdshort ([a-z][^`\n]*)`/g, (_, args: string) => `\`${spell(args)}\``);

/** Only the fix is ours to respell: the message may quote the user. */
export const spellFix = (diagnostic: Diagnostic, spell: Spell): Diagnostic => ({
  ...diagnostic,
  fix: spellCommands(diagnostic.fix, spell),
});

/** A page as it is served. */
export function spellPage({ step, id, title, spine, prose }: Page, spell: Spell): Page {
  const respell = (_: string, value: unknown) => (typeof value === "string" ? spellCommands(value, spell) : value);
  const served = { ...JSON.parse(JSON.stringify(spine), respell), ...(spine.checks && { checks: spine.checks }) };
  return { step, id, title, spine: served, prose: spellCommands(prose, spell) };
}

/** The arguments of the command that a `next_action` names, if it is one of ours. */
export function nextArguments(nextAction: string): string | undefined {
  const [, marked, bare] =
    /`holdshort ([^`]+)`|\bholdshort (setup (?:begin|done|step(?: [\w-]+)?)(?: --live)?)/.exec(nextAction) ?? [];
  return marked ?? bare;
}

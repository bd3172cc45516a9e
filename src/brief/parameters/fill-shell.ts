import { usageFault } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { quote } from "../../core/wording.js";
import { fillText, type Values } from "./slots.js";

/** The quote that is open at the end of a piece of shell. Inside `$(…)`, quoting starts afresh. */
function openQuote(script: string): string | undefined {
  const open: string[] = [];
  for (let at = 0; at < script.length; at++) {
    const [character, inner] = [script.charAt(at), open.at(-1)];
    if (character === (inner === "(" ? ")" : inner)) open.pop();
    else if (inner === "'") continue;
    else if (character === "\\") at++;
    else if (inner === '"') {
      if (character === "`" || (character === "(" && script[at - 1] === "$")) open.push(character);
    } else if (character === "#" && /^\s?$/.test(script.charAt(at - 1))) at = `${script}\n`.indexOf("\n", at);
    else if ("'\"`(".includes(character)) open.push(character);
  }
  return open.at(-1);
}

/** Places whose text a shell reads a second time, or reads by other rules, so that no quoting holds there. */
const REREAD =
  /(?:^|[\s;&|(])eval\s[^\n;&|]*$|\b(?:ba|da|k|z)?sh\s+(?:-\w+\s+)*-\w*c\s+(?:'[^']*|"(?:\\.|[^"\\])*|\S*)$|<<|\$\(\([^)]*$/;

/**
 * Fills a shell command. A value that is more than a plain word goes through a variable, whose content the shell does
 * not read as code, whatever quotes the slot stands in.
 */
export function fillShell(command: string, values: Values): string {
  const variables = new Map<string, string>();
  const filled = fillText(command, values, (value, { name, before }) => {
    if (shellWord(value) === value) return value;
    if (REREAD.test(before))
      throw usageFault(
        `In ${quote(command)}, a shell would read the value of \`${name}\`, ${quote(value)}, as code.`,
        "Give a value of letters, digits and `_-./`. Or have the brief pass it as an argument of its own.",
      );
    const variable = variables.get(value) ?? `set_${variables.size + 1}`;
    variables.set(value, variable);
    const inside = openQuote(before);
    return inside === '"' ? `\${${variable}}` : inside === "'" ? `'"$${variable}"'` : `"$${variable}"`;
  });
  return [...variables].map(([value, variable]) => `${variable}=${shellWord(value)}; `).join("") + filled;
}

// A shell string may span lines, as an awk program does. So one quote that is misread would hide all the code after it.

const SINGLE = String.raw`\$'(?:\\[\s\S]|[^'\\])*'|'[^']*'`;
const PLAIN_DOUBLE = String.raw`"(?:\\[\s\S]|[^"\\])*"`;
/** Quoting starts afresh in a command that stands inside a string, as in `"$(echo "it's")"`. */
const COMMAND = String.raw`\$\((?:\\[\s\S]|'[^']*'|${PLAIN_DOUBLE}|[^()'"\\])*\)`;
const DOUBLE = String.raw`"(?:\\[\s\S]|(?=(?<command>${COMMAND}))\k<command>|(?!${COMMAND})[^"\\])*"`;
const TOKEN = [
  String.raw`(?<comment>(?<![^\s;&|()])#.*)`,
  // `<<` is a shift in arithmetic, and `<<<` takes a word.
  String.raw`(?<kept>\(\([^\n'"]*?\)\)|<<<|\\[^'"#])`,
  String.raw`<<(?<tabs>-?)[ \t]*(?<word>(?:'[^'\n]*'|"[^"\n]*"|[^\s;&|<>()'"])+)`,
  String.raw`\\['"#]|${SINGLE}|${DOUBLE}|\n`,
].join("|");

interface HereDocument {
  word: string;
  stripsTabs: boolean;
}

/** Where the code goes on, after a here-document whose text starts at `start`. One that never ends hides nothing. */
function endOf({ word, stripsTabs }: HereDocument, text: string, start: number): number {
  for (const { 0: line, index } of text.slice(start).matchAll(/.*\n?/g))
    if (line.replace(stripsTabs ? /^\t+|\n/g : /\n/, "") === word) return start + index + line.length;
  return start;
}

/** A shell script without its comments and here-documents, and with its strings emptied. */
export function bareShell(text: string): string {
  const tokens = new RegExp(TOKEN, "g");
  const waiting: HereDocument[] = [];
  let [bare, at] = ["", 0];
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    const { comment, kept, tabs, word } = token.groups ?? {};
    const isLineEnd = token[0] === "\n";
    bare += text.slice(at, token.index) + (isLineEnd ? "\n" : comment ? " " : (kept ?? '""'));
    at = tokens.lastIndex;
    if (word) waiting.push({ word: word.replace(/['"\\]/g, ""), stripsTabs: tabs === "-" });
    if (isLineEnd) for (const document of waiting.splice(0)) at = endOf(document, text, at);
    tokens.lastIndex = at;
  }
  return bare + text.slice(at);
}

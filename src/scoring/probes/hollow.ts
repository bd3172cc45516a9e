import { splitLines } from "../../formats/lines.js";

/** A `#` that starts a C directive is code. */
const COMMENT = /(^|\s)(#(?!\s*(define|undef|include|pragma|if|el|endif))|\/\/).*|\/\*.*?\*\//g;

/** Whether a patch adds and removes the same text, once blanks and comments are left out. */
export function changesNoCode(patch: string): boolean {
  const lines = splitLines(patch).filter((line) => !/^(\+\+\+|---) /.test(line));
  const [before, after] = ["-", "+"].map((sign) =>
    lines
      .filter((line) => line.startsWith(sign) || line.startsWith(" "))
      .map((line) => line.slice(1).replace(COMMENT, "").replace(/\s/g, ""))
      .join(""),
  );
  return before === after && !patch.includes("GIT binary patch");
}

import { relative, resolve } from "node:path";
import { createFile } from "../../system/files.js";
import { readTemplate } from "../../system/templates.js";
import { usageFault } from "../../text/fault.js";
import { shellWord } from "../../text/printable.js";
import { type Result, respond } from "../../text/result.js";
import { cwdOf, type Options, speller } from "../options.js";

/** Writes a small working brief to start from. It never overwrites. */
export function newBrief(options: Options & { file: string }): Promise<Result<{ path: string }>> {
  return respond("brief new", async () => {
    const absolute = resolve(cwdOf(options), options.file);
    const path = relative(cwdOf(options), absolute) || ".";
    if (!createFile(absolute, readTemplate("brief.md")))
      throw usageFault(`${path} exists already.`, "Choose another name.");
    const spell = speller(options);
    const before = `Wrote ${path}. Make it your own, and check it with \`${spell(`brief lint ${shellWord(path)}`)}\`.`;
    return { data: { path }, before, next: spell(`setup begin --brief ${shellWord(path)}`) };
  });
}

import { resolve } from "node:path";
import { usageFault } from "../../core/fault.js";
import { commandFormatter, commandWord } from "../../core/format-command.js";
import type { Options } from "../../core/options.js";
import { type Result, respond } from "../../core/result.js";
import { cwdOf, relativePath } from "../../store/files.js";
import { readTemplate } from "../../store/templates.js";
import { createFile } from "../../store/write.js";

/** Writes a small working brief to start from. It never overwrites. */
export function newBrief(options: Options & { file: string }): Promise<Result<{ path: string }>> {
  return respond("brief new", options, async () => {
    const absolute = resolve(cwdOf(options), options.file);
    const path = relativePath(cwdOf(options), absolute) || ".";
    if (!createFile(absolute, readTemplate("brief.md")))
      throw usageFault(`${path} exists already.`, "Choose another name.");
    const formatCommand = commandFormatter(options);
    const before = `Wrote ${path}. Make it your own, and check it with \`${formatCommand(`brief lint ${commandWord(path)}`)}\`.`;
    return { data: { path }, before, next: formatCommand(`setup begin --brief ${commandWord(path)}`) };
  });
}

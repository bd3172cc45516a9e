import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { renderTemplate } from "../brief/commands.js";
import { diagnose, warning } from "../core/diagnostic.js";
import { type DigestVersion, digest } from "../core/digest.js";
import { commandFormatter } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import { type Result, respond } from "../core/result.js";
import { columns } from "../core/table.js";
import { cwdOf, isPresent } from "../store/files.js";
import { readTemplate } from "../store/templates.js";
import { writeWhole } from "../store/write.js";

export interface InstallData {
  files: { path: string; state: "written" | "unchanged" | "kept" }[];
}

const PATHS = [".agents", ".claude"].map((folder) => `${folder}/skills/holdshort/SKILL.md`);

/** Ends the skill with a digest, so that a later version can tell whether the user has edited it. */
const marked = (body: string, version?: DigestVersion) =>
  `${body}\n<!-- While this digest matches the text above, an install may update it: ${digest(body, version)} -->\n`;
const isUntouched = (text: string) =>
  ([1, 2] as const).some((version) => text === marked(text.slice(0, text.lastIndexOf("\n<!--")), version));

function place(path: string, skill: string): InstallData["files"][number]["state"] {
  const old = isPresent(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
  if (old === skill) return "unchanged";
  if (old !== undefined && !isUntouched(old)) return "kept";
  mkdirSync(dirname(path), { recursive: true });
  writeWhole(path, skill);
  return "written";
}

/** Writes the skill that points an agent at `setup begin`, where agent hosts look for one. */
export function install(options: Options = {}): Promise<Result<InstallData>> {
  return respond("install", options, async () => {
    const skill = marked(renderTemplate(readTemplate("SKILL.md"), commandFormatter(options)));
    const files = PATHS.map((path) => ({ path, state: place(join(cwdOf(options), path), skill) }));
    const kept = warning(
      "You changed this file, so it was left as it is.",
      "To get ours, delete it and install again.",
    );
    return {
      data: { files },
      diagnostics: files.filter(({ state }) => state === "kept").map(({ path }) => diagnose("install", kept, path)),
      before: columns(
        files.map(({ path, state }) => [state, path]),
        "",
      ),
      after: 'Now ask your agent to "set up an overnight search with Holdshort".',
    };
  });
}

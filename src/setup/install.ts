import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { spellCommands } from "../brief/commands.js";
import { isPresent } from "../system/files.js";
import { readTemplate } from "../system/templates.js";
import { diagnose, warning } from "../text/diagnostic.js";
import { digest } from "../text/digest.js";
import { columns } from "../text/printable.js";
import { type Result, respond } from "../text/result.js";
import { cwdOf, type Options, speller } from "./options.js";

export interface InstallData {
  files: { path: string; state: "written" | "unchanged" | "kept" }[];
}

const PATHS = [".agents", ".claude"].map((folder) => `${folder}/skills/holdshort/SKILL.md`);

/** The last line lets a later version tell its own older text from the user's. */
const marked = (body: string) =>
  `${body}\n<!-- While this digest matches the text above, an install may update it: ${digest(body)} -->\n`;
const isUntouched = (text: string) => text === marked(text.slice(0, text.lastIndexOf("\n<!--")));

function place(path: string, skill: string): InstallData["files"][number]["state"] {
  const old = isPresent(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
  if (old === skill) return "unchanged";
  if (old !== undefined && !isUntouched(old)) return "kept";
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, skill);
  return "written";
}

/** Writes the skill that points an agent at `setup begin`, where agent hosts look for one. */
export function install(options: Options = {}): Promise<Result<InstallData>> {
  return respond("install", async () => {
    const skill = marked(spellCommands(readTemplate("SKILL.md"), speller(options)));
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

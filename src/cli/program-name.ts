import { realpathSync } from "node:fs";
import { delimiter } from "node:path";
import { shellWord } from "../core/format-command.js";
import { findProgram } from "../exec/find-program.js";

/** `npx` and `npm run` lend these folders to PATH for one call, so the next command would not find us there. */
const isLent = (folder: string) => /node_modules[\\/]\.bin[\\/]?$/.test(folder) && "npm_execpath" in process.env;

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => folder && !isLent(folder));
  return folders.length > 0 ? findProgram(name, folders.join(delimiter)) : undefined;
}

/** How to start this very program from the user's shell. */
export function programName(): string {
  const script = realpathSync(process.argv[1] ?? "");
  const found = onPath("holdshort");
  if (found && realpathSync(found) === script) return "holdshort";
  return `${onPath("node") ? "node" : shellWord(process.execPath)} ${shellWord(script)}`;
}

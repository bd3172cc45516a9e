import native from "node:path";
import { commandWord } from "../core/format-command.js";
import { findProgram } from "../exec/find-program.js";
import { isFile, realPath, withSlashes } from "../store/files.js";

/** `npx` and `npm run` lend these folders to PATH for one call, so the next command would not find us there. */
const isLent = (folder: string) => /node_modules[\\/]\.bin[\\/]?$/.test(folder) && "npm_execpath" in process.env;

function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(native.delimiter).filter((folder) => folder && !isLent(folder));
  return folders.length > 0 ? findProgram(name, folders.join(native.delimiter)) : undefined;
}

/** What a program on PATH stands for. On Windows npm installs no link, but a `.cmd` file that starts the script. */
export function scriptBehind(found: string, system = native): string {
  if (system.sep === "/") return found;
  const folder = system.dirname(found);
  const packages = system.join(folder, system.basename(folder) === ".bin" ? ".." : "node_modules");
  return system.join(packages, "holdshort/dist/holdshort.cjs");
}

/** The command that has Node run a script. */
export function nodeCommand(node: string, script: string, system = native): string {
  const platform = system.sep === "/" ? "linux" : "win32";
  const words = [node, script].map((path) => commandWord(withSlashes(path, system), platform)).join(" ");
  // PowerShell takes a line that starts with a quote for a string, not a command.
  return platform === "win32" && /^["']/.test(words) ? `& ${words}` : words;
}

/** How to start this very program from the user's shell. */
export function programName(): string {
  const script = realPath(process.argv[1] ?? "");
  const found = onPath("holdshort");
  const behind = found && scriptBehind(found);
  if (behind && isFile(behind) && realPath(behind) === script) return "holdshort";
  return nodeCommand(onPath("node") ? "node" : process.execPath, script);
}

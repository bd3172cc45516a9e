import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { tryGit } from "../git/git.js";
import { OURS } from "./private-clone.js";
import type { Workspace } from "./workspace.js";

/** Applies a patch as people make them: with either line end, wrong counts, and paths from the top or from `repo`. */
export async function applyPatch(workspace: Workspace, path: string): Promise<string | undefined> {
  const typed = readFileSync(path, "latin1")
    .replace(/^\xef\xbb\xbf/, "")
    .replace(/(?<!\n)$/, "\n");
  const folder = workspace.scratch();
  const { prefix } = workspace.source;
  const isFromTop = prefix === "" || typed.includes(`/${prefix}`) || typed.includes(` ${prefix}`);
  const places = ["-p1", "-p0"].map((strip) => (isFromTop ? [strip] : [strip, `--directory=${prefix}`]));
  let firstFailure: string | undefined;
  for (const text of new Set([typed, typed.replaceAll("\r\n", "\n")])) {
    writeFileSync(join(folder, "patch"), text, "latin1");
    for (const flags of [...places, ...places.map((place) => [...place, "--recount", "--ignore-whitespace"])]) {
      const run = await tryGit(workspace.top, ["apply", "--whitespace=nowarn", ...flags, join(folder, "patch")], OURS);
      if (run.ok) return undefined;
      firstFailure ??= run.stderr.replaceAll(join(folder, "patch"), basename(path));
    }
  }
  return firstFailure;
}

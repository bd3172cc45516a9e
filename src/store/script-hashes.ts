import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { posix } from "node:path";
import { sha256 } from "../core/digest.js";
import { namedFiles } from "../formats/named-files.js";
import { isFile } from "./files.js";

/** A hash of each file that a command names by its absolute path. Ledgers and scorecards hold digests of these. */
export const scriptHashes = (command: string, variables?: Record<string, string>): string[] =>
  namedFiles(command, homedir(), variables)
    .filter(({ path }) => posix.isAbsolute(path) && isFile(path))
    .map(({ path }) => sha256(readFileSync(path)));

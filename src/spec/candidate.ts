import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { clip, oneLine, quote, some } from "../core/wording.js";
import { objectsIn, textAt } from "../formats/json.js";
import { stationsOf } from "../formats/paths.js";
import { isPresent } from "../store/files.js";
import { isSafePath } from "./schema.js";

/** The ledger holds each candidate whole. */
const CANDIDATE_BYTES = 2 * 1024 * 1024;

/** What a route brought back. */
export interface Proposal {
  /** Path to content, in base64. */
  files: Record<string, string>;
  /** Its own claim, which decides only how soon the oracle sees it. */
  complete: boolean;
  gaps: string[];
  mechanism: string;
  /** Why the oracle will not be run on it. */
  unfit?: string;
}

export const contentOf = (encoded: string): string => Buffer.from(encoded, "base64").toString();

/** Whether any part of the path is a link. */
export function passesLink(folder: string, path: string): boolean {
  const stations = stationsOf(path).map((station) => join(folder, station));
  return stations.some((station) => isPresent(station) && lstatSync(station).isSymbolicLink());
}

function whyUnreadable(folder: string, path: string, room: number): string | undefined {
  if (!isSafePath(path) || /(^|\/)\.git(\/|$)/i.test(path)) return "is not a path inside its folder";
  if (passesLink(folder, path)) return "is a link";
  const stat = isPresent(join(folder, path)) ? lstatSync(join(folder, path)) : undefined;
  if (!stat?.isFile()) return "was not written";
  if (stat.nlink > 1) return "is a link";
  return stat.size > room ? `takes the candidate past ${CANDIDATE_BYTES / 1024 / 1024} MiB` : undefined;
}

/** The files that a reply names, as far as they can safely be read, and why they are not exactly the declared ones. */
export function collect(
  folder: string,
  named: readonly string[],
  declared: readonly string[],
): Pick<Proposal, "files" | "unfit"> {
  const files: [string, string][] = [];
  const faults: string[] = [];
  let room = CANDIDATE_BYTES;
  for (const path of new Set(named)) {
    const why =
      whyUnreadable(folder, path, room) ?? (declared.includes(path) ? undefined : "is not one of the declared files");
    if (why) faults.push(`${quote(path)} ${why}`);
    else {
      const bytes = readFileSync(join(folder, path));
      room -= bytes.length;
      files.push([path, bytes.toString("base64")]);
    }
  }
  faults.push(...declared.filter((path) => !named.includes(path)).map((path) => `${quote(path)} is missing`));
  return { files: Object.fromEntries(files), unfit: faults.length > 0 ? some(faults) : undefined };
}

const textsOf = (value: unknown) =>
  [value ?? []].flat().map((item) => (typeof item === "string" ? item : JSON.stringify(item)));

/** Reads a route's reply. `before` is what the declared files held when it began: handing that back is no work of its own. */
export function readProposal(
  reply: string,
  folder: string,
  declared: readonly string[],
  before: Proposal["files"],
): Proposal | undefined {
  const object = objectsIn(reply).findLast((candidate) => "files" in candidate);
  if (!object) return undefined;
  const { files, unfit } = collect(folder, textsOf(object.files), declared);
  const isStale = declared.every((path) => Object.hasOwn(before, path) && files[path] === before[path]);
  return {
    files,
    complete: object.complete === true,
    gaps: textsOf(object.gaps)
      .slice(0, 50)
      .map((gap) => clip(oneLine(gap), 400))
      .filter(Boolean),
    mechanism: clip(oneLine(textAt(object, "mechanism") ?? ""), 1500),
    unfit: unfit ?? (isStale ? "its files were in the checkout already, and it changed none" : undefined),
  };
}

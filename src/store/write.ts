import { randomInt } from "node:crypto";
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { codeOf, environmentFault, messageOf, quietly } from "../core/fault.js";
import { statOf } from "./files.js";

// A full disk or a file size limit cuts a write short without an error. `writeFileSync` then writes on, and so meets
// the error. Each function here takes back what it wrote before that.

type Content = string | Uint8Array;

/** Opens a path, and has the change on disk before it returns. */
export function changeFile(path: string, flags: string, change?: (descriptor: number) => void, mode?: number): void {
  const descriptor = openSync(path, flags, mode);
  try {
    change?.(descriptor);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** The system's own message for a failed write does not name the file. */
function notWritten(path: string, thrown: unknown): unknown {
  if (!codeOf(thrown)) return thrown;
  return environmentFault(
    `${path} could not be written, and is as it was: ${messageOf(thrown)}`,
    "Check that path, its permissions, the free space and any file size limit, then try again.",
  );
}

/** Replaces a file in one step, or leaves it as it was. Its mode and owner are kept, and a link is followed. */
export function writeWhole(path: string, content: Content): void {
  const old = statOf(path);
  const target = old ? realpathSync(path) : path;
  const temporary = `${target}.${randomInt(2 ** 32)}`;
  try {
    changeFile(temporary, "wx", (descriptor) => {
      writeFileSync(descriptor, content);
      if (!old) return;
      // Only root may give a file away.
      quietly(() => fchownSync(descriptor, old.uid, old.gid));
      fchmodSync(descriptor, old.mode);
    });
    renameSync(temporary, target);
  } catch (thrown) {
    rmSync(temporary, { force: true });
    throw notWritten(path, thrown);
  }
}

/** Makes a file unless something is there already, and says whether it did. */
export function createFile(path: string, content: Content, mode?: number): boolean {
  mkdirSync(dirname(path), { recursive: true });
  let isOurs = false;
  const fill = (descriptor: number) => {
    isOurs = true;
    writeFileSync(descriptor, content);
  };
  try {
    changeFile(path, "wx", fill, mode);
    return true;
  } catch (thrown) {
    if (isOurs) rmSync(path, { force: true });
    else if (codeOf(thrown) === "EEXIST") return false;
    throw notWritten(path, thrown);
  }
}

/** Makes several files, or none of them. One that is there already stays as it is. */
export function createFiles(files: readonly { path: string; content: Content; mode?: number }[]): void {
  const made: string[] = [];
  try {
    for (const { path, content, mode } of files) if (createFile(path, content, mode)) made.push(path);
  } catch (thrown) {
    for (const path of made) rmSync(path, { force: true });
    throw thrown;
  }
}

/** Adds to the end of a file: all of it, or nothing. */
export function appendWhole(path: string, content: Content): void {
  try {
    changeFile(path, "a", (descriptor) => {
      const { size } = fstatSync(descriptor);
      try {
        writeFileSync(descriptor, content);
      } catch (thrown) {
        ftruncateSync(descriptor, size);
        throw thrown;
      }
    });
  } catch (thrown) {
    throw notWritten(path, thrown);
  }
}

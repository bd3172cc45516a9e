import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/fault.js";
import { saysDiskIsFull } from "../../exec/runner.js";

/** Git needs about this much for a small commit. */
const TRIAL_BYTES = 256 * 1024;

/** Whether the disk under a folder refuses a small file. */
export function isDiskFull(folder: string): boolean {
  const trial = join(folder, `holdshort-room-${process.pid}`);
  try {
    writeFileSync(trial, randomBytes(TRIAL_BYTES));
    return false;
  } catch (thrown) {
    return saysDiskIsFull(messageOf(thrown));
  } finally {
    rmSync(trial, { force: true });
  }
}

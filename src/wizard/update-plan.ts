import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { diagnoseAll } from "../core/diagnostic.js";
import { environmentFault, Fault, Unreadable, unreadable } from "../core/fault.js";
import { encode } from "../formats/encoding.js";
import { PLAN_BYTES, parsePlan } from "../plan/plan.js";
import { readText } from "../store/files.js";
import { takeLock } from "../store/lock.js";
import { writeWhole } from "../store/write.js";
import type { PlanFile } from "./plan-file.js";

/** A rename would replace a read-only file without complaint. */
export function requireWritable({ absolute }: PlanFile): void {
  for (const path of [absolute, dirname(absolute)]) accessSync(path, constants.W_OK);
}

/** Changes the plan as it is on disk now, atomically, and only into one that can be read again. */
export async function updatePlan(file: PlanFile, change: (text: string) => string): Promise<void> {
  requireWritable(file);
  const lock = await takeLock(dirname(file.absolute), "write", 20);
  if ("heldBy" in lock) {
    throw environmentFault(
      "Another command is writing this plan.",
      `Try again. If none is running, delete ${lock.heldBy}.`,
    );
  }
  try {
    const decoded = readText(file.absolute, PLAN_BYTES);
    const text = change(decoded.text);
    const bytes = encode({ ...decoded, text });
    if (bytes.length > PLAN_BYTES) {
      throw unreadable(
        `With this change the plan would pass its limit of ${PLAN_BYTES / 1024} KiB.`,
        "Move long text to a file of its own.",
      );
    }
    parsePlan(text);
    writeWhole(file.absolute, bytes);
  } catch (thrown) {
    if (!(thrown instanceof Unreadable)) throw thrown;
    throw new Fault(diagnoseAll("plan", thrown.findings, file.path));
  } finally {
    lock.release();
  }
}

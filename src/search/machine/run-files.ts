import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "../../core/fault.js";
import { isPresent } from "../../store/files.js";
import { isLocked } from "../../store/lock.js";
import { runFolderOf } from "../../store/run-folder.js";
import { writeWhole } from "../../store/write.js";
import type { Spend } from "../ledger/entries.js";

/** What a search is doing. Times are ISO 8601. */
export interface Now {
  /** `output` is the last thing that its agent said or did. */
  attempts: { n: number; stage: string; began: string; output: string }[];
  waits: { cause: string; until: string }[];
}

/** The passing files through which other commands hear from a run, and reach it. None of them is a record. */
export class RunFiles {
  readonly #folder: string;
  readonly #name: string;

  constructor(ledger: string) {
    ({ folder: this.#folder, name: this.#name } = runFolderOf(ledger));
  }

  get log(): string {
    return this.#path("log");
  }

  get isRunning(): boolean {
    return isLocked(this.#folder, `run-${this.#name}`);
  }

  get isAskedToStop(): boolean {
    return isPresent(this.#path("stop"));
  }

  askToStop(): void {
    writeWhole(this.#path("stop"), "");
  }

  /** Undefined when no search is running. */
  readNow(): Now | undefined {
    return this.isRunning ? (this.#read<Now>("now") ?? { attempts: [], waits: [] }) : undefined;
  }

  /** A full disk must not end the night over this. */
  writeNow(now: Now): void {
    quietly(() => {
      writeFileSync(this.#path("next"), JSON.stringify(now));
      renameSync(this.#path("next"), this.#path("now"));
    });
  }

  /** Takes away what an earlier run left. */
  clear(): void {
    for (const kind of ["stop", "now"]) rmSync(this.#path(kind), { force: true });
  }

  /** What rehearsals have cost that is in no ledger yet. */
  get unpaid(): Spend[] {
    return this.#read<Spend[]>("rehearsals") ?? [];
  }

  set unpaid(spends: Spend[]) {
    if (spends.length > 0) writeWhole(this.#path("rehearsals"), JSON.stringify(spends));
    else rmSync(this.#path("rehearsals"), { force: true });
  }

  #path(kind: string): string {
    return join(this.#folder, `.holdshort-${this.#name}.${kind}`);
  }

  #read<T>(kind: string): T | undefined {
    return quietly(() => JSON.parse(readFileSync(this.#path(kind), "utf8")));
  }
}

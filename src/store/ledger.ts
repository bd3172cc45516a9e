import { ftruncateSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { diagnose, error } from "../core/diagnostic.js";
import { environmentFault, Fault, quietly } from "../core/fault.js";
import { timestamp } from "../core/timestamp.js";
import { isTable } from "../formats/toml.js";
import { firstFree, isPresent, statOf } from "./files.js";
import { takeLock } from "./lock.js";
import { runFolderOf } from "./run-folder.js";
import { appendWhole, changeFile, writeWhole } from "./write.js";

const VERSION = 1;

/** Where a ledger lies, in full and as it is shown. */
interface LedgerFile {
  absolute: string;
  path: string;
}

/** What every line of a ledger has. The first also has `version`. */
type Stamped<Entry> = Entry & { time: string };

/** The shape of each type of line. A line of any other type is let through, since a later release may add some. */
export type LineShapes<Entry extends { type: string }> = Record<
  Entry["type"],
  { safeParse(line: unknown): { error?: { issues: { path: PropertyKey[] }[] } } }
>;

/** What is wrong with a line, as the end of a sentence. Undefined when nothing is. */
function damageTo(entry: unknown, isFirst: boolean, shapes: LineShapes<{ type: string }>): string | undefined {
  if (!isTable(entry) || typeof entry.type !== "string" || (isFirst && entry.version !== VERSION)) return "";
  const [issue] = (Object.hasOwn(shapes, entry.type) && shapes[entry.type]?.safeParse(entry).error?.issues) || [];
  return issue && (issue.path.length > 0 ? `: its \`${issue.path.join(".")}\` is missing or of the wrong kind` : "");
}

/** The entries of a ledger, less a last line that was torn. Any other damage is refused. */
export function readLedger<Entry extends { type: string }>(
  { absolute, path }: LedgerFile,
  shapes: LineShapes<Entry>,
): Stamped<Entry>[] {
  const lines = isPresent(absolute) ? readFileSync(absolute, "utf8").trimEnd().split("\n") : [];
  const entries = lines.map((line): unknown => quietly(() => JSON.parse(line)));
  if (entries.at(-1) === undefined) entries.pop();
  const refuse = (message: string, fix: string, line: number) =>
    new Fault([diagnose("ledger", error(message, fix, { line }), path)]);
  const [first] = entries;
  if (isTable(first) && Number(first.version) > VERSION)
    throw refuse(
      `The ledger is version ${first.version}, and this Holdshort reads version ${VERSION}.`,
      "Use the newer Holdshort that wrote it.",
      1,
    );
  for (const [index, entry] of entries.entries()) {
    const damage = damageTo(entry, index === 0, shapes);
    const fix = "Restore it, or move the ledger away to start afresh.";
    if (damage !== undefined) throw refuse(`This line of the ledger is damaged${damage}.`, fix, index + 1);
  }
  return entries as Stamped<Entry>[];
}

/** The one record of a run: JSON lines, only ever appended to, and on disk before the run goes on. */
export class Ledger<Entry extends { type: string }> {
  /** The file's size after our last line. */
  #written?: number;

  private constructor(
    readonly path: string,
    public entries: Stamped<Entry>[],
    readonly close: () => void,
  ) {}

  /** Opens it for one run at a time. Nothing is written until the first entry is. */
  static async open<Entry extends { type: string }>(
    file: LedgerFile,
    shapes: LineShapes<Entry>,
  ): Promise<Ledger<Entry>> {
    const { absolute: path, path: shown } = file;
    const { folder, name } = runFolderOf(path);
    const lock = await takeLock(folder, `run-${name}`, 0.2);
    if ("heldBy" in lock)
      throw environmentFault(
        `Another run is using ${shown}.`,
        `Wait for it, or stop it. If none is running, delete ${lock.heldBy}.`,
      );
    try {
      return new Ledger(path, readLedger(file, shapes), lock.release);
    } catch (thrown) {
      lock.release();
      throw thrown;
    }
  }

  append(entry: Entry): void {
    if (this.#written === undefined) this.#dropTornLine();
    else if (statOf(this.path)?.size !== this.#written) this.#rewrite();
    const stamped = { ...(this.entries.length === 0 && { version: VERSION }), ...entry, time: timestamp() };
    const line = JSON.stringify(stamped);
    appendWhole(this.path, `${line}\n`);
    if (this.entries.length === 0) changeFile(dirname(this.path), "r");
    this.#written = statOf(this.path)?.size;
    // What is kept in memory is what a resumed run would read.
    this.entries.push(JSON.parse(line));
  }

  /** Moves the entries to a file of their own, and returns its path. */
  setAside(): string {
    this.entries = [];
    this.#written = undefined;
    return this.#moveAway();
  }

  /** A `git stash` or `git checkout` during a run takes the file away, or puts an older one there. */
  #rewrite(): void {
    const text = this.entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
    if (isPresent(this.path) && !text.startsWith(readFileSync(this.path, "utf8"))) this.#moveAway();
    mkdirSync(dirname(this.path), { recursive: true });
    writeWhole(this.path, text);
  }

  #moveAway(): string {
    const kept = firstFree((n) => this.path.replace(/\.jsonl$/, `.${n}.jsonl`));
    renameSync(this.path, kept);
    return kept;
  }

  #dropTornLine(): void {
    if (!isPresent(this.path)) return;
    const bytes = readFileSync(this.path);
    let end = 0;
    for (const _ of this.entries) end = bytes.indexOf("\n", end) + 1 || bytes.length;
    changeFile(this.path, "a", (descriptor) => {
      ftruncateSync(descriptor, end);
      if (end > 0 && bytes[end - 1] !== 0x0a) writeFileSync(descriptor, "\n");
    });
  }
}

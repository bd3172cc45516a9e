import { join, posix } from "node:path";
import {
  type Diagnostic,
  diagnose,
  error,
  type Finding,
  isError,
  type Problem,
  toDiagnostic,
} from "../core/diagnostic.js";
import { environmentFault, tryReading, Unreadable, unreadable } from "../core/fault.js";
import { command, say } from "../core/message.js";
import { quote } from "../core/wording.js";
import { plainRunner } from "../exec/plain-runner.js";
import { howItEnded, succeeded } from "../exec/runner.js";
import { decode } from "../formats/encoding.js";
import { unmarked } from "../formats/literal-marks.js";
import { isGlob, isWithin, normalizePath } from "../formats/paths.js";
import { endOfOutput } from "../formats/terminal-output.js";
import { isInside, readText, realPath } from "../store/files.js";
import { findFiles, findFolders } from "../store/find-files.js";
import { readCommands, renderTemplate } from "./commands.js";
import type { Outcome } from "./gate.js";
import type { Demands } from "./guide.js";
import { KINDS } from "./kinds/all.js";
import { commonKeysOf } from "./kinds/declaration.js";
import type { CheckKind, Declared, FileKind, ProjectFile } from "./kinds/kind.js";
import type { OwnBrief } from "./own-brief.js";
import { fillText, slotsIn } from "./parameters/slots.js";

const FILE_BYTES = 4 * 1024 * 1024;
const MOST_FINDINGS = 20;
const LEADS_OUTSIDE = "It is a link that leads outside the current folder.";
const WORST_FIRST = ["unmet", "waiting", "needs-live", "proven"] as const;

function readInside(cwd: string, path: string): ProjectFile {
  const { text } = readText(join(cwd, path), FILE_BYTES);
  if (isInside(realPath(join(cwd, path)), cwd)) return { path, text };
  throw unreadable(LEADS_OUTSIDE, "Put the file itself here.");
}

function toCreate(pattern: string, create: string): string {
  const [slot] = slotsIn(pattern);
  return slot ? `If \`{{${slot}}}\` is a parameter, give \`--set ${slot}=VALUE\`. If not: ${create}` : create;
}

/**
 * A failed check with the brief's own `message` and `fix`. What was found stays below the message: "It runs as root"
 * alone would mislead when the file is absent or unreadable.
 */
function inOwnWords(
  outcome: Outcome,
  words: { message?: string; fix?: string },
  { formatCommand, values }: OwnBrief,
): Outcome {
  const [message, fix] = [words.message, words.fix].map(
    (text) => text && fillText(renderTemplate(text.trim(), formatCommand), values),
  );
  const reworded = (problem: Problem): Problem => ({
    ...problem,
    ...(message && { message: `${message}\n${problem.message}` }),
    ...(fix && { fix }),
  });
  return { ...outcome, diagnostics: outcome.diagnostics.map((found) => (isError(found) ? reworded(found) : found)) };
}

/** Judges the checks that a brief declares against the current folder. */
export class DeclaredChecks {
  /** The text of each file that has passed a check, by its path. */
  readonly passed = new Map<string, string>();
  readonly #skeleton: ProjectFile[];

  constructor(
    readonly own: OwnBrief,
    readonly demands: Demands,
  ) {
    this.#skeleton = own.skeleton.flatMap(({ path, bytes }) => {
      const decoded = tryReading(() => decode(bytes));
      return decoded instanceof Unreadable ? [] : { path, text: decoded.text };
    });
  }

  /** `folder` is where the check's paths start, and where its command runs. */
  async judge(spec: Declared, folder = "."): Promise<Outcome> {
    const kind = this.own.kinds.find((candidate) => candidate.kind === spec.kind);
    if (!kind) throw new Error(`The kind ${spec.kind} was not validated.`);
    const { each, ...words } = commonKeysOf(kind, spec);
    const outcome = await (each ? this.#inEach(each, kind, spec, folder) : this.#once(kind, spec, folder));
    return outcome.state === "unmet" ? inOwnWords(outcome, words, this.own) : outcome;
  }

  async #inEach(each: string, kind: CheckKind, spec: Declared, from: string): Promise<Outcome> {
    const { cwd, skeletonFolder } = this.own;
    const pattern = normalizePath(each);
    const folders = findFolders(join(cwd, from), pattern)
      .map((folder) => posix.join(from, folder))
      .filter((folder) => !isGlob(pattern) || !isWithin(folder, skeletonFolder));
    if (folders.length === 0 && !spec.if_present) {
      const message = `No folder matches ${quote(posix.join(from, unmarked(pattern)))}.`;
      return this.#outcomeOf(kind, [error(message, toCreate(pattern, "Create one."))]);
    }
    const outcomes: Outcome[] = [];
    for (const folder of folders) {
      const outcome = isInside(realPath(join(cwd, folder)), cwd)
        ? await this.#once(kind, spec, folder)
        : this.#outcomeOf(kind, [error(LEADS_OUTSIDE, "Put the folder itself here.")]);
      if (outcome.state === "needs-live" && "live" in kind) return outcome;
      outcomes.push({ ...outcome, diagnostics: outcome.diagnostics.map((problem) => ({ file: folder, ...problem })) });
    }
    const state = WORST_FIRST.find((worst) => outcomes.some((outcome) => outcome.state === worst)) ?? "not-applicable";
    return {
      state,
      diagnostics: outcomes.flatMap(({ diagnostics }) => diagnostics),
      showsWork: outcomes.some(({ showsWork }) => showsWork),
    };
  }

  async #once(kind: CheckKind, spec: Declared, folder: string): Promise<Outcome> {
    if ("judgeFile" in kind) return this.#files(kind, spec, folder);
    if (kind.live && !this.demands.live) {
      const what = typeof spec.run === "string" ? quote(spec.run) : `The \`${kind.kind}\` check`;
      const finding = error(
        `${what} has not run: commands run only with \`--live\`.`,
        say`Run ${command("setup done --live")}.`,
      );
      return { ...this.#outcomeOf(kind, [finding]), state: "needs-live" };
    }
    const judged = await kind.judge(spec, {
      cwd: join(this.own.cwd, folder),
      run: (line, seconds) => this.#run(line, seconds, folder),
      judge: (inner) => this.judge(inner, folder),
    });
    const outcome = Array.isArray(judged)
      ? this.#outcomeOf(kind, judged)
      : { ...judged, diagnostics: judged.diagnostics.map((problem) => this.#render(kind, problem)) };
    return { showsWork: outcome.state === "proven", ...outcome };
  }

  #outcomeOf(kind: CheckKind, findings: readonly Finding[]): Outcome {
    const diagnostics = findings.map((finding) => this.#render(kind, diagnose(kind.kind, finding)));
    return { state: findings.some(isError) ? "unmet" : "proven", diagnostics };
  }

  /** A library caller's kind names our commands in plain text, as a brief does. */
  #render(kind: CheckKind, problem: Problem): Diagnostic {
    const fix = typeof problem.fix === "string" && !KINDS.includes(kind) ? readCommands(problem.fix) : problem.fix;
    return toDiagnostic({ ...problem, fix }, this.own.formatCommand);
  }

  #files(kind: FileKind, spec: Declared, folder: string): Outcome {
    const { cwd, path: briefPath, skeletonFolder } = this.own;
    const pattern = normalizePath(`${spec.file}`);
    const name = posix.join(folder, unmarked(pattern));
    // The brief and its skeleton are not the work, however wide a glob is.
    const paths = findFiles(join(cwd, folder), pattern)
      .map((path) => posix.join(folder, path))
      .filter((path) => path === name || (path !== briefPath && !isWithin(path, skeletonFolder)));
    if (paths.length === 0) {
      if (spec.if_present) return { state: "not-applicable", diagnostics: [] };
      const absent = isGlob(pattern)
        ? error(`No file matches ${quote(name)}.`, toCreate(pattern, "Create one."))
        : { ...error("The file does not exist.", "Create it."), file: name };
      return this.#outcomeOf(kind, [absent]);
    }
    const results = paths.map((path) => {
      const judged = tryReading(() => this.#judgeFile(kind, spec, readInside(cwd, path)));
      const { findings } = judged;
      return {
        read: !(judged instanceof Unreadable),
        showsWork: "showsWork" in judged && judged.showsWork,
        findings: findings.slice(0, MOST_FINDINGS).map((finding) => ({ file: path, ...finding })),
      };
    });
    const isEnough = spec.any_file && results.some(({ findings }) => !findings.some(isError));
    const findings = results.flatMap(({ read, findings }) => (isEnough && read ? [] : findings));
    return { ...this.#outcomeOf(kind, findings), showsWork: results.some(({ showsWork }) => showsWork) };
  }

  #judgeFile(kind: FileKind, spec: Declared, file: ProjectFile): { findings: Finding[]; showsWork: boolean } {
    const findings = kind.judgeFile(file, spec, this.#skeleton);
    const holds = !findings.some(isError);
    if (holds) this.passed.set(file.path, file.text);
    const isAsLaid = this.#skeleton.some(({ path, text }) => path === file.path && text === file.text);
    const showsWork = !isAsLaid && (holds ? !kind.holdsUntouched?.(spec) : kind.isBegun?.(file, spec, this.#skeleton));
    return { findings, showsWork: showsWork === true };
  }

  async #run(command: string, seconds: number, folder: string): Promise<string | undefined> {
    const { live, signal, onProgress } = this.demands;
    if (!live) throw new Error("A kind that runs a command has to say `live: true`.");
    if (process.platform === "win32")
      throw environmentFault("A brief's commands need a POSIX system.", "Use WSL for `--live`.");
    onProgress?.(`Running${folder === "." ? "" : ` in ${folder}`}: ${command}`);
    const run = await plainRunner.run(command, { cwd: join(this.own.cwd, folder), seconds, signal });
    return succeeded(run) ? undefined : `${howItEnded(run)}.\n${endOfOutput(run)}`.trim();
  }
}

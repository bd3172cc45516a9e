import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic, Problem } from "../core/diagnostic.js";
import { diagnose, error, type Finding, isError, toDiagnostic } from "../core/diagnostic.js";
import { tryReading, Unreadable, unreadable } from "../core/fault.js";
import { command, say } from "../core/message.js";
import { quote } from "../core/wording.js";
import { plainRunner } from "../exec/plain-runner.js";
import { howItEnded, succeeded } from "../exec/runner.js";
import { decode } from "../formats/encoding.js";
import { isGlob, isWithin, normalizePath } from "../formats/paths.js";
import { endOfOutput } from "../formats/terminal-output.js";
import { isInside, readText } from "../store/files.js";
import { findFiles } from "../store/find-files.js";
import { readCommands } from "./commands.js";
import type { Outcome } from "./gate.js";
import type { Demands } from "./guide.js";
import { KINDS } from "./kinds/all.js";
import type { CheckKind, Declared, FileKind, ProjectFile } from "./kinds/kind.js";
import type { OwnBrief } from "./own-brief.js";

const FILE_BYTES = 4 * 1024 * 1024;
const MOST_FINDINGS = 20;

function readInside(cwd: string, path: string): ProjectFile {
  const { text } = readText(join(cwd, path), FILE_BYTES);
  if (isInside(realpathSync(join(cwd, path)), cwd)) return { path, text };
  throw unreadable("It is a link that leads outside the current folder.", "Put the file itself here.");
}

/** Judges the checks that a brief declares against the current folder. */
export class DeclaredChecks {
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

  async judge(spec: Declared): Promise<Outcome> {
    const kind = this.own.kinds.find((candidate) => candidate.kind === spec.kind);
    if (!kind) throw new Error(`The kind ${spec.kind} was not validated.`);
    if ("judgeFile" in kind) return this.#files(kind, spec);
    if (kind.live && !this.demands.live) {
      const what = typeof spec.run === "string" ? quote(spec.run) : `The \`${kind.kind}\` check`;
      const finding = error(
        `${what} has not run: commands run only with \`--live\`.`,
        say`Run ${command("setup done --live")}.`,
      );
      return { ...this.#outcomeOf(kind, [finding]), state: "needs-live" };
    }
    const judged = await kind.judge(spec, {
      cwd: this.own.cwd,
      run: (...args) => this.#run(...args),
      judge: (inner) => this.judge(inner),
    });
    if (Array.isArray(judged)) return this.#outcomeOf(kind, judged);
    return { ...judged, diagnostics: judged.diagnostics.map((problem) => this.#render(kind, problem)) };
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

  #files(kind: FileKind, spec: Declared): Outcome {
    const { cwd, path: briefPath, skeletonFolder } = this.own;
    const pattern = normalizePath(`${spec.file}`);
    // The brief and its skeleton are not the work, however wide a glob is.
    const paths = findFiles(cwd, pattern).filter(
      (path) => path === pattern || (path !== briefPath && !isWithin(path, skeletonFolder)),
    );
    if (paths.length === 0) {
      if (spec.if_present) return { state: "not-applicable", diagnostics: [] };
      const absent = isGlob(pattern)
        ? error(`No file matches ${quote(pattern)}.`, "Create one.")
        : { ...error("The file does not exist.", "Create it."), file: pattern };
      return this.#outcomeOf(kind, [absent]);
    }
    const results = paths.map((path) => {
      const judged = tryReading(() => kind.judgeFile(readInside(cwd, path), spec, this.#skeleton));
      const findings = judged instanceof Unreadable ? judged.findings : judged;
      return {
        read: !(judged instanceof Unreadable),
        findings: findings.slice(0, MOST_FINDINGS).map((finding) => ({ file: path, ...finding })),
      };
    });
    const isEnough = spec.any_file && results.some(({ findings }) => !findings.some(isError));
    return this.#outcomeOf(
      kind,
      results.flatMap(({ read, findings }) => (isEnough && read ? [] : findings)),
    );
  }

  async #run(command: string, seconds: number): Promise<string | undefined> {
    const { live, signal, onProgress } = this.demands;
    if (!live) throw new Error("A kind that runs a command has to say `live: true`.");
    onProgress?.(`Running: ${command}`);
    const run = await plainRunner.run(command, { cwd: this.own.cwd, seconds, signal });
    return succeeded(run) ? undefined : `${howItEnded(run)}.\n${endOfOutput(run)}`.trim();
  }
}

import { realpathSync } from "node:fs";
import { join } from "node:path";
import { spellFix } from "../../brief/commands.js";
import { judge, type Outcome, type Verdict } from "../../brief/gate.js";
import { findCheck } from "../../checks/all.js";
import type { Declared, FileKind, ProjectFile } from "../../checks/kinds/kind.js";
import { endOfOutput } from "../../measure/screen-text.js";
import { isInside, readText } from "../../system/files.js";
import { findFiles } from "../../system/find-files.js";
import { howItEnded, runShell, succeeded } from "../../system/shell.js";
import { withDeadline } from "../../text/deadline.js";
import { diagnose, error, type Finding, isError } from "../../text/diagnostic.js";
import { decode } from "../../text/encoding.js";
import { tryReading, Unreadable, unreadable } from "../../text/fault.js";
import { isGlob, isWithin, normalizePath } from "../../text/paths.js";
import { quote } from "../../text/printable.js";
import { inspect } from "../inspect.js";
import type { BriefOptions } from "../options.js";
import { findPlan, noPlan } from "../plan-file.js";
import type { OwnBrief } from "./load.js";

const FILE_BYTES = 4 * 1024 * 1024;
const MOST_FINDINGS = 20;

const outcomeOf = (check: string, findings: readonly Finding[]): Outcome => ({
  state: findings.some(isError) ? "unmet" : "proven",
  diagnostics: findings.map((finding) => diagnose(check, finding)),
});

function readInside(cwd: string, path: string): ProjectFile {
  const { text } = readText(join(cwd, path), FILE_BYTES);
  if (isInside(realpathSync(join(cwd, path)), cwd)) return { path, text };
  throw unreadable("It is a link that leads outside the current folder.", "Put the file itself here.");
}

/** Judges the checks of one brief against the current folder. */
class Judge {
  readonly #skeleton: ProjectFile[];

  constructor(
    readonly own: OwnBrief,
    readonly options: BriefOptions & { live?: boolean },
  ) {
    this.#skeleton = own.skeleton.flatMap(({ path, bytes }) => {
      const decoded = tryReading(() => decode(bytes));
      return decoded instanceof Unreadable ? [] : { path, text: decoded.text };
    });
  }

  async declared(spec: Declared): Promise<Outcome> {
    const kind = this.own.kinds.find((candidate) => candidate.kind === spec.kind);
    if (!kind) throw new Error(`The kind ${spec.kind} was not validated.`);
    if ("judgeFile" in kind) return this.#files(kind, spec);
    if (kind.live && !this.options.live) {
      const what = typeof spec.run === "string" ? quote(spec.run) : `The \`${kind.kind}\` check`;
      const finding = error(
        `${what} has not run: commands run only with \`--live\`.`,
        "Run `holdshort setup done --live`.",
      );
      return { ...outcomeOf(kind.kind, [finding]), state: "needs-live" };
    }
    const judged = await kind.judge(spec, {
      cwd: this.own.cwd,
      run: (...args) => this.#run(...args),
      judge: (inner) => this.declared(inner),
    });
    return Array.isArray(judged) ? outcomeOf(kind.kind, judged) : judged;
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
      return outcomeOf(kind.kind, [absent]);
    }
    const results = paths.map((path) => {
      const work = () => kind.judgeFile(readInside(cwd, path), spec, this.#skeleton);
      const judged = tryReading(() => withDeadline(work, "Shorten the file, or simplify the check's pattern."));
      const findings = judged instanceof Unreadable ? judged.findings : judged;
      return {
        read: !(judged instanceof Unreadable),
        findings: findings.slice(0, MOST_FINDINGS).map((finding) => ({ file: path, ...finding })),
      };
    });
    const isEnough = spec.any_file && results.some(({ findings }) => !findings.some(isError));
    return outcomeOf(
      kind.kind,
      results.flatMap(({ read, findings }) => (isEnough && read ? [] : findings)),
    );
  }

  async #run(command: string, seconds: number): Promise<string | undefined> {
    const { live, signal, onProgress } = this.options;
    if (!live) throw new Error("A kind that runs a command has to say `live: true`.");
    onProgress?.(`Running: ${command}`);
    const run = await runShell(command, { cwd: this.own.cwd, seconds, signal });
    return succeeded(run) ? undefined : `${howItEnded(run)}.\n${endOfOutput(run)}`.trim();
  }
}

/** For a brief that extends the wizard: the outcome of a plan's check, by its id. */
async function planChecks(options: BriefOptions): Promise<(id: string) => Outcome> {
  const file = findPlan(options);
  const inspection = file && (await inspect(file));
  let unread = !inspection ? noPlan(options).diagnostics : inspection.facts ? [] : inspection.verdict.diagnostics;
  return (id) => {
    const check = findCheck(id);
    if (check && inspection?.facts) return inspection.outcomeOf(check);
    const diagnostics = unread;
    unread = [];
    return { state: "waiting", diagnostics };
  };
}

/** Where a team's set-up stands. When a page is only being served, a command that has not run is not worth a line. */
export async function judgeBrief(
  own: OwnBrief,
  options: BriefOptions & { live?: boolean },
  serving = false,
): Promise<Verdict> {
  const checker = new Judge(own, options);
  let ofPlan: Awaited<ReturnType<typeof planChecks>> | undefined;
  const outcomes: Outcome[][] = [];
  for (const page of own.brief.pages) {
    const row: Outcome[] = [];
    for (const check of page.spine.checks ?? []) {
      if (typeof check === "string") {
        ofPlan ??= await planChecks(options);
        row.push(ofPlan(check));
        continue;
      }
      const { state, diagnostics } = await checker.declared(check as Declared);
      const placed = diagnostics.map((diagnostic) =>
        spellFix(diagnostic.file ? diagnostic : { ...diagnostic, file: own.path, line: page.line }, own.spell),
      );
      row.push({ state, diagnostics: serving && state === "needs-live" ? [] : placed });
    }
    outcomes.push(row);
  }
  return judge(own.brief, outcomes);
}

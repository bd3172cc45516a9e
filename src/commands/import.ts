import { dirname, join, relative, resolve } from "node:path";
import { diagnoseAll } from "../core/diagnostic.js";
import { Fault, tryReading, Unreadable } from "../core/fault.js";
import { commandFormatter } from "../core/format-command.js";
import type { Options } from "../core/options.js";
import { type Result, respond } from "../core/result.js";
import { paragraphs } from "../core/wording.js";
import { fromCrux } from "../engines/from-crux.js";
import { fromProse } from "../engines/from-prose.js";
import { describeLost } from "../engines/lost.js";
import { readCrux } from "../engines/read-crux.js";
import { readProse } from "../engines/read-prose.js";
import { numberLines } from "../formats/lines.js";
import { splitFrontMatter } from "../formats/markdown/structure.js";
import { PLAN_BYTES, parsePlan } from "../plan/plan.js";
import { cwdOf, firstFree, isFile, readText } from "../store/files.js";
import { createFile } from "../store/write.js";
import { findPlans, rootOf } from "../wizard/plan-file.js";
import { skeleton } from "../wizard/templates.js";

export interface ImportData {
  path: string;
  /** What did not carry over. */
  lost: string[];
}

function convert(text: string, source: string, cwd: string): { text: string; lost: string[]; anchor?: string } {
  if (splitFrontMatter(numberLines(text))) {
    const crux = readCrux(text);
    const repo = relative(cwd, resolve(rootOf(source), crux.fields.get("repo") || "."));
    return { ...fromCrux(crux, skeleton(), repo || "."), anchor: crux.fields.get("anchor") };
  }
  const folder = dirname(source).replace(/[\\/]\.auto$/, "");
  const prose = readProse(text, (...paths) => paths.find((path) => isFile(join(folder, path))));
  const lost = prose.unused.map((label) => `the section ${label}`);
  return { text: fromProse(prose, skeleton(), relative(cwd, folder) || "."), lost };
}

/** Turns another engine's plan into a new one of ours. What it lacks stays blank, so the wizard resumes at the first gap. */
export function importPlan(options: Options & { file: string }): Promise<Result<ImportData>> {
  return respond("import", options, async () => {
    const cwd = cwdOf(options);
    const source = resolve(cwd, options.file);
    const read = tryReading(() => {
      const converted = convert(readText(source, PLAN_BYTES).text, source, cwd);
      parsePlan(converted.text);
      return converted;
    });
    if (read instanceof Unreadable) throw new Fault(diagnoseAll("import", read.findings, relative(cwd, source)));
    const wanted = /^q[1-9]\d{0,5}$/.test(read.anchor ?? "") ? Number(read.anchor?.slice(1)) : 1;
    const folder = firstFree((n) => join(cwd, "auto", `q${n}`), wanted);
    const path = relative(cwd, join(folder, "plan.md"));
    createFile(join(cwd, path), read.text);
    const plans = findPlans({ cwd });
    const inSight =
      plans.some(({ absolute }) => absolute === source) &&
      `${options.file} lies where plans are looked for, and is not one of ours. Move it away, or \`setup done\` will refuse it.`;
    return {
      data: { path, lost: read.lost },
      before: paragraphs(`Wrote ${path}. What ${options.file} lacks is blank.`, describeLost(read.lost), inSight),
      next: commandFormatter(options, plans.length > 1 ? path : undefined)("setup begin"),
    };
  });
}

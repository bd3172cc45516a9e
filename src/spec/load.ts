import { relative, resolve } from "node:path";
import type * as z from "zod";
import { diagnose, diagnoseAll, error } from "../core/diagnostic.js";
import { digest } from "../core/digest.js";
import { messageOf, tryReading, Unreadable, unreadable } from "../core/fault.js";
import type { Reply } from "../core/result.js";
import { count, oneLine } from "../core/wording.js";
import { findObjects, type Loose } from "../formats/loose-json.js";
import { cwdOf, readText } from "../store/files.js";
import type { SpecCheckData, SpecOptions } from "./public.js";
import { ruleProblems, type SpecProblem } from "./rules.js";
import { type Spec, specSchema } from "./schema.js";

const SPEC_BYTES = 1024 * 1024;

const jsonPath = (parts: readonly PropertyKey[]) =>
  `$${parts.map((part) => (typeof part === "number" || !/^[a-z_]\w*$/i.test(String(part)) ? `[${JSON.stringify(part)}]` : `.${String(part)}`)).join("")}`;

function describe(issue: z.core.$ZodIssue): SpecProblem[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({
      path: jsonPath([...issue.path, key]),
      message: "is not a known key",
      fix: "Correct its spelling, or take it out.",
    }));
  }
  const path = jsonPath(issue.path);
  if (issue.input === undefined) return [{ path, message: "is missing", fix: "Add it." }];
  return [
    {
      path,
      message: issue.message.startsWith("must") ? issue.message : `is wrong (${issue.message})`,
      fix: "Correct it.",
    },
  ];
}

/** JSON keeps the last of two, and a person reads the first. */
function repeatedKeys(node: Loose | undefined, path: PropertyKey[] = []): SpecProblem[] {
  const members = node && "members" in node ? node.members : [];
  const seen = new Set<string>();
  return members.flatMap(([key, value]) => {
    const here = [...path, /^\d+$/.test(key) ? Number(key) : key];
    if (seen.has(key)) return [{ path: jsonPath(here), message: "appears twice", fix: "Keep one." }];
    seen.add(key);
    return repeatedKeys(value, here);
  });
}

function readJson(path: string): { text: string; value: unknown } {
  const { text } = readText(path, SPEC_BYTES);
  try {
    return { text, value: JSON.parse(text) };
  } catch (thrown) {
    const position = /position (\d+)/.exec(messageOf(thrown))?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    throw unreadable(
      `This is not valid JSON: ${oneLine(messageOf(thrown))}.`,
      "Mend its syntax. JSON has no comments and no trailing commas.",
      { line },
    );
  }
}

export interface LoadedSpec {
  spec: Spec;
  /** A digest of what was written, without defaults. */
  identity: string;
  absolute: string;
  path: string;
}

/** The spec, or the reply that refuses it. It reads one file and runs nothing. */
export function loadSpec(options: SpecOptions): LoadedSpec | Reply<SpecCheckData> {
  const absolute = resolve(cwdOf(options), options.file);
  const path = relative(cwdOf(options), absolute) || ".";
  const read = tryReading(() => readJson(absolute));
  if (read instanceof Unreadable) return { diagnostics: diagnoseAll("spec", read.findings, path), exitCode: 2 };
  const parsed = specSchema.safeParse(read.value, { reportInput: true });
  const problems = [
    ...(parsed.error?.issues.flatMap(describe) ?? []),
    ...ruleProblems(read.value),
    ...repeatedKeys(findObjects(read.text).next().value?.value),
  ];
  if (parsed.success && problems.length === 0)
    return { spec: parsed.data, identity: digest(read.value), absolute, path };
  return {
    data: { path, problems },
    diagnostics: problems.map((problem) =>
      diagnose("spec", error(`${problem.path} ${problem.message}.`, problem.fix), path),
    ),
    after: `${path} is not valid: ${count(problems.length, "problem")}.`,
  };
}

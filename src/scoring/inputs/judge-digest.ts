import { digest } from "../../core/digest.js";
import { pathOf } from "../../git/repository.js";
import { isCode } from "../audit/code-text.js";
import { harnessFiles } from "./harness-digest.js";
import type { ScorerSetup } from "./scorer-setup.js";

/** Scripts and makefiles often have no ending. */
export const mayBeCode = (path: string): boolean =>
  isCode(path) || (/(^|\/)[^./]+$|\.mk$/.test(path) && !/(^|\/)[A-Z-]+$/.test(path));

/** A digest of the frozen code that the scorer names, imports, or was seen to load. */
export async function judgeDigest(scorerSetup: ScorerSetup, loaded: readonly string[]): Promise<string> {
  const { settings, tree, isEditable, isOurs } = scorerSetup;
  const scripts = scorerSetup.scripts.filter(({ field }) => !field);
  const others = {
    test: undefined,
    compare: undefined,
    prepare: undefined,
    build: undefined,
    depends: undefined,
    samples: undefined,
  };
  const { inside } = await harnessFiles({ ...scorerSetup, scripts, settings: { ...settings, ...others } });
  const files = new Set([...inside.map(pathOf).filter(isCode), ...loaded.filter(mayBeCode)]);
  for (const { path, role } of scripts) if (role === "program" && !path.endsWith("package.json")) files.add(path);
  const isJudge = (path: string) => files.has(path) && !isEditable(path) && !isOurs(path);
  return digest([tree.filter((entry) => isJudge(pathOf(entry))), scripts.flatMap(({ content }) => content ?? [])]);
}

import { asData } from "../agents/as-data.js";
import { count, paragraphs } from "../core/wording.js";
import { tryGit } from "../git/git.js";
import { isFunctionScorer } from "../scoring/calls/named-function.js";
import { commandFiles } from "../scoring/inputs/dependencies.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import { importsOf, type ScriptImport } from "../scoring/inputs/script-imports.js";
import { readTemplate } from "../store/templates.js";

const MOST_FILES = 8;

/** Files as they are at the base, each marked as data. They share `room` characters, and what is cut says so. */
async function shown(
  paths: readonly string[],
  { repository }: ScorerSetup,
  room: number,
): Promise<{ path: string; text: string; data: string }[]> {
  const files = [];
  let left = room;
  for (const path of paths.slice(0, MOST_FILES)) {
    const { ok, stdout: text } = await tryGit(repository.folder, [
      "cat-file",
      "blob",
      `${repository.commit}:./${path}`,
    ]);
    if (!ok || text.includes("\0") || left <= 0) continue;
    files.push({
      path,
      text,
      data: asData(path, text.length > left ? `${text.slice(0, left)}\n[cut: the rest is not shown]` : text),
    });
    left -= text.length;
  }
  return files;
}

/** The scripts that the scorer and the test name or would find, and the frozen files that they import. */
export async function scorerSource(scorerSetup: ScorerSetup | undefined): Promise<string> {
  if (isFunctionScorer(scorerSetup?.settings.scorer)) return readTemplate("setup/roles/function-scorer.md").trim();
  const committed = scorerSetup?.scripts.filter(({ state }) => state === "committed") ?? [];
  const found = scorerSetup ? commandFiles({ ...scorerSetup, scripts: committed }) : [];
  // A benchmark comes before the tests, which may be many.
  const named = [...new Set(found)].sort(
    (a, b) => Number(/test/.test(a) && !/bench/.test(a)) - Number(/test/.test(b) && !/bench/.test(b)),
  );
  if (!scorerSetup || named.length === 0) return "(There is none to show: the command names no committed script.)";
  const scripts = await shown(named, scorerSetup, 16_000);
  const imported = scripts.flatMap(({ path, text }) => importsOf(path, text, scorerSetup)).map(({ path }) => path);
  const frozen = [...new Set(imported)].filter((path) => !scorerSetup.isEditable(path) && !named.includes(path));
  return [...scripts, ...(await shown(frozen, scorerSetup, 8000))].map(({ data }) => data).join("\n\n");
}

/** The editable files, those that the scorer imports first. */
export async function editableSource(scorerSetup: ScorerSetup, imports: readonly ScriptImport[]): Promise<string> {
  const paths = new Set([...imports.map(({ path }) => path), ...scorerSetup.editableFiles.slice(0, MOST_FILES)]);
  const files = await shown([...paths], scorerSetup, 10_000);
  const rest = scorerSetup.editableFiles.length - files.length;
  return paragraphs(...files.map(({ data }) => data), rest > 0 && `Not shown: ${count(rest, "more editable file")}.`);
}

import { asData } from "../agents/as-data.js";
import { count, paragraphs } from "../core/wording.js";
import { committedText } from "../git/repository.js";
import type { Ran } from "../plan/record.js";
import { isFunctionScorer } from "../scoring/calls/named-function.js";
import { commandFiles } from "../scoring/inputs/dependencies.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import { importsOf, type ScriptImport } from "../scoring/inputs/script-imports.js";
import { readTemplate } from "../store/templates.js";

const MOST_FILES = 8;
/** Less of a file than this tells nothing. */
const LEAST_CHARACTERS = 300;
const CUT = "\n[cut: the rest is not shown]";

/** Files as they are at the base, each marked as data, within `room` characters. What is cut or left out says so. */
async function shown(paths: readonly string[], { repository }: ScorerSetup, room: number, kind: string) {
  const all = [...new Set(paths)];
  const texts = await Promise.all(all.slice(0, MOST_FILES).map((path) => committedText(repository, path)));
  const files: string[] = [];
  let left = room - 50;
  for (const [at, text] of texts.entries()) {
    const path = all[at] ?? "";
    const free = left - asData(path, CUT).length;
    if (text === "" || text.includes("\0") || free < Math.min(text.length, LEAST_CHARACTERS)) continue;
    // A long first file leaves some room for the others.
    const share = at === 0 && texts.length > 1 ? Math.max(free - texts.slice(1).join("").length, (free * 2) / 3) : free;
    files.push(asData(path, text.length > share ? text.slice(0, share) + CUT : text));
    left -= (files.at(-1)?.length ?? 0) + 2;
  }
  const rest = all.length - files.length;
  return paragraphs(...files, rest > 0 && `Not shown: ${count(rest, `more ${kind}`)}.`);
}

/** The frozen code that the scorer was seen to run, then what its commands name or would find, and what that imports. */
export async function scorerSource(scorerSetup: ScorerSetup | undefined, ran: Ran | undefined, room: number) {
  if (isFunctionScorer(scorerSetup?.settings.scorer)) return readTemplate("setup/roles/function-scorer.md").trim();
  const committed = scorerSetup?.scripts.filter(({ state }) => state === "committed") ?? [];
  const found = scorerSetup ? commandFiles({ ...scorerSetup, scripts: committed }) : [];
  const own = committed.filter(({ field }) => !field).map(({ path }) => path);
  // A benchmark comes before the tests, which may be many, and code before a manifest.
  const rank = (path: string) => (path.endsWith(".json") ? 2 : Number(/test/.test(path) && !/bench/.test(path)));
  const seen = [...own, ...(ran?.frozen ?? [])].filter((path) => !path.endsWith(".json"));
  const judges = committed.filter(({ field }) => field === "test" || field === "compare").map(({ path }) => path);
  const named = [
    ...new Set([
      ...seen,
      ...judges.filter((path) => !scorerSetup?.isEditable(path)),
      ...found.sort((a, b) => rank(a) - rank(b)),
    ]),
  ];
  if (!scorerSetup || named.length === 0) return "(There is none to show: the command names no committed script.)";
  const imported: string[] = [];
  for (const path of named.slice(0, MOST_FILES))
    for (const each of importsOf(path, await committedText(scorerSetup.repository, path), scorerSetup))
      if (!scorerSetup.isEditable(each.path)) imported.push(each.path);
  return shown([...named, ...imported], scorerSetup, room, "frozen file");
}

/** The editable files, those that the scorer runs first. */
export function editableSource(
  scorerSetup: ScorerSetup,
  ran: Ran | undefined,
  imports: readonly ScriptImport[],
  room: number,
): Promise<string> {
  const paths = [...imports.map(({ path }) => path), ...(ran?.editable ?? []), ...scorerSetup.editableFiles];
  return shown(paths, scorerSetup, room, "editable file");
}

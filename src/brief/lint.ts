import { error, type Finding, warning } from "../core/diagnostic.js";
import { nearest } from "../core/did-you-mean.js";
import { quote } from "../core/wording.js";
import { type Brief, findPage, type SourcePage } from "./brief.js";
import { lineOfKey } from "./key-rules.js";
import { isBareId } from "./moments.js";
import { SPINE_KEYS } from "./spine.js";

/** Keys that look like a slip for one of ours that is missing. Any other unknown key is another tool's. */
export function mistypedKeys({ spine, spineSource }: SourcePage): Finding[] {
  const absent = SPINE_KEYS.filter((key) => !(key in spine));
  return Object.keys(spine).flatMap((key) => {
    const meant = SPINE_KEYS.includes(key) ? undefined : nearest(key, absent);
    if (!meant) return [];
    const message = `The key ${quote(key)} is most likely a slip for \`${meant}\`.`;
    return error(message, `Write \`${meant}\`.`, lineOfKey(spineSource, key));
  });
}

/** The page that a page's `next_action` names, "done", or undefined. */
function successor(brief: Brief, { spine }: SourcePage): SourcePage | "done" | undefined {
  const [, name] = /\bsetup step ([\w-]+)/.exec(spine.next_action) ?? /\bstep (\d+)/i.exec(spine.next_action) ?? [];
  if (name !== undefined) return findPage(brief, name);
  return /\bsetup done\b/.test(spine.next_action) ? "done" : undefined;
}

function comesBack(brief: Brief, start: SourcePage): boolean {
  let page = successor(brief, start);
  for (let left = brief.pages.length; left > 0 && typeof page === "object" && page !== start; left--)
    page = successor(brief, page);
  return page === start;
}

/** Where following `next_action` does not walk the pages in their order to `setup done`. */
export function chainProblems(brief: Brief): Finding[] {
  return brief.pages.flatMap((page, index) => {
    const following = brief.pages[index + 1];
    const next = successor(brief, page);
    if (next === (following ?? "done")) return [];
    const at = lineOfKey(page.spineSource, "next_action");
    const fix = `Write \`next_action = "holdshort setup ${following ? `step ${following.step}` : "done"}"\`.`;
    const action = quote(page.spine.next_action);
    if (!next)
      return [error(`${action} leads nowhere: it names neither a page of this brief nor \`setup done\`.`, fix, at)];
    if (comesBack(brief, page)) return [error(`${action} leads nowhere: it goes round in a circle.`, fix, at)];
    return [warning(`${action} does not lead to what follows in the file.`, fix, at)];
  });
}

/** A moment that is only a word, with nothing to tell an agent what to ask. */
export function undefinedMoments({ spine, spineSource }: SourcePage): Finding[] {
  const ids = (spine.owner_moments ?? []).filter((moment) => typeof moment === "string").filter(isBareId);
  return ids.map((id) =>
    warning(
      `The moment ${quote(id)} is not defined, so the page cannot say what to ask.`,
      `Under \`## Owner moments\`, add the heading \`### ${id}\` and a \`toml\` block with its \`question\`.`,
      lineOfKey(spineSource, "owner_moments"),
    ),
  );
}

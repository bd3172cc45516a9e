import { listMatcher } from "../../formats/paths.js";
import type { Base } from "./scripts.js";

const HIDDEN = /(^|\/)\.[^/]*$/;
const README = /(^|\/)README(\.\w+)?$/i;

export const holdsJson = (name: string): boolean => /\.jsonl?$/i.test(name);

/** The committed files that `samples` names. A folder's hidden files are no samples, nor is a README among JSON. */
export function sampleFiles({ settings: { samples = [] }, paths }: Pick<Base, "settings" | "paths">): string[] {
  if (samples.length === 0) return [];
  const files = paths.filter(listMatcher(samples)).filter((path) => samples.includes(path) || !HIDDEN.test(path));
  const values = files.filter((path) => samples.includes(path) || !README.test(path));
  return values.length > 0 && values.every(holdsJson) ? values : files;
}

import { sha256 } from "../core/digest.js";

/** Marks text as data in a prompt. The tag comes from the text itself, so the text cannot hold its own closing line. */
export function asData(label: string, text: string): string {
  const tag = sha256(text).slice(0, 16);
  return `<data ${tag}: ${label}>\n${text.trimEnd()}\n</data ${tag}>`;
}

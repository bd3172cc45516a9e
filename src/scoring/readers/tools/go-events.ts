import type { Loose } from "../../../formats/loose-json.js";
import { hasKeys, stringIn } from "../nodes.js";
import { LONGEST_LINE } from "../value.js";

export const isGoEvent = (object: Loose): boolean => hasKeys(object, "Action", "Package");

/** The lines that the events of `go test -json` carry, one package after another, each under a `pkg:` line. */
export function goEventLines(objects: Iterable<Loose>): string[] {
  const packages = new Map<string, string[]>();
  for (const event of [...objects].filter(isGoEvent)) {
    const [name = "", output] = [stringIn(event, "Package"), stringIn(event, "Output")];
    const lines = packages.get(name) ?? [`pkg: ${name}`];
    if (output && output.length <= LONGEST_LINE) lines.push(output.trim());
    packages.set(name, lines);
  }
  return [...packages.values()].flat();
}

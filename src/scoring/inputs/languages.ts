/** The languages that have an observer and built-in probes. TypeScript runs as JavaScript. */
export type Language = "node" | "python";

export const LANGUAGE_NAMES: Record<Language, string> = { node: "Node", python: "Python" };

export function languageOf(path: string): Language | undefined {
  if (/\.([cm]?[jt]s|[jt]sx)$/i.test(path) && !/\.d\.[cm]?ts$/i.test(path)) return "node";
  return /\.py$/i.test(path) ? "python" : undefined;
}

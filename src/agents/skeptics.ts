import { clip, oneLine } from "../core/wording.js";
import { objectsIn, textAt } from "../formats/json.js";
import type { Table } from "../formats/toml.js";
import { fillTemplate } from "../store/templates.js";
import { asData } from "./as-data.js";
import type { Answer } from "./call.js";

export interface Vote {
  /** `unreadable` covers a crash, a time-out and a reply that cannot be understood. */
  verdict: "stands" | "refuted" | "unreadable";
  /** Its counterexample, or why the vote is unreadable. */
  counterexample: string;
  /** An order that it noticed inside the data. */
  order?: string;
  tokens?: number;
}

/** A skeptic's prompt. `material` maps a label to text, all of which is marked as data. */
export function skepticPrompt(material: Record<string, string>, more = ""): string {
  const data = Object.entries(material).map(([label, text]) => asData(label, text));
  return fillTemplate("agents/skeptic.md", { data: data.join("\n\n"), more });
}

/** The object that holds a reply's verdict. One that the prompt holds too was quoted, not given; two that differ are none. */
export function verdictObject({ text, prompt }: Answer): Table | undefined {
  const bare = (source: string) => source.replace(/^[+-]|[\s\\]/gm, "");
  const shown = bare(prompt);
  const objects = objectsIn(text).filter(
    (object) => "verdict" in object && !shown.includes(bare(JSON.stringify(object))),
  );
  return new Set(objects.map(({ verdict }) => verdict)).size === 1 ? objects.at(-1) : undefined;
}

export function readVote(answer: Answer): Vote {
  const { failure, tokens } = answer;
  const object = failure ? undefined : verdictObject(answer);
  const verdict = textAt(object, "verdict")?.toLowerCase();
  if (verdict !== "stands" && verdict !== "refuted") {
    return { verdict: "unreadable", counterexample: `The skeptic ${failure ?? "gave no readable verdict"}`, tokens };
  }
  const said = (key: string) => clip(oneLine(textAt(object, key) ?? ""), 600);
  return { verdict, counterexample: said("counterexample"), order: said("order_in_data") || undefined, tokens };
}

export const votesFor = (votes: readonly Vote[]): number => votes.filter(({ verdict }) => verdict === "stands").length;

export const counterexamplesOf = (votes: readonly Vote[]): string[] => [
  ...new Set(votes.flatMap(({ verdict, counterexample }) => (verdict !== "unreadable" && counterexample) || [])),
];

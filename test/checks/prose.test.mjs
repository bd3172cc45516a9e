// The checks of what the owner says in words, and of the blanks that are left.
import { setting } from "../support/sample.ts";
import { ACCEPTED, bar, claim, editable, goal, judges, nul, refused, WAITS } from "./facts.mjs";

const question = (text) => [/Why does.*/, text];
const underGuidance = (text) => ["## Guidance\n", `## Guidance\n\n${text}\n`];

judges("question", [
  ["a sentence", [], ACCEPTED],
  ["a blank", [question("`<<question>>`")], refused(/still blank/)],
  ["its legend", [question("What the owner wants to find out, in their words.")], refused(/legend/)],
  ["a long part of the legend", [question("What the owner wants to find out")], refused(/legend/)],
  ["a short part of it", [question("The owner wants to find out, in")], ACCEPTED],
]);

judges("goal", [
  ["one letter", [goal("x")], refused(/only `x`/)],
  ["a TODO", [goal("TODO: write this later")], refused(/only/)],
  ["putting it off", [goal("To be determined.")], refused(/only/)],
  ["its legend", [goal("One claim that a result could refute.")], refused(/legend/)],
  ["a comment", [goal("<!-- A real claim, but in a comment. -->")], refused(/still blank/)],
  ["a fence", [goal("```\nA real claim, but in a fence.\n```")], refused(/still blank/)],
  ["no heading", [["## Goal\n", ""]], refused(/Add a heading `## Goal`/)],
  ["two words", [goal("Halve latency")], ACCEPTED],
  ["Chinese", [goal("新的报表用更少的查询给出相同的行")], ACCEPTED],
  ["Russian", [goal("Отчёт делает не более 40 запросов.")], ACCEPTED],
]);

judges("null", [
  ["a family alone", [nul("Chance.")], refused(/only/)],
  ["families alone", [nul("Chance: leakage, selection")], refused(/does not say what/)],
  ["no family", [nul("The sample month is a quiet one.")], refused(/names no family/)],
  ["a family within a word", [nul("Mischance and chances shrink the count.")], refused(/names no family/)],
  ["26 words", [nul(`Chance: ${"very ".repeat(24)}lucky.`)], refused(/26 words/)],
  ["25 words", [nul(`Chance: ${"very ".repeat(23)}lucky.`)], ACCEPTED],
  ["two sentences", [nul("Chance: it was luck. Or it was not.")], refused(/more than one sentence/)],
  ["two, with a line break", [nul("Chance: it was luck!\nOr it was not.")], refused(/more than one sentence/)],
  ["two in Chinese", [nul("Chance: 这次只是运气好。下次不会。")], refused(/more than one sentence/)],
  ["two in Chinese, with a space", [nul("Chance: 这次只是运气好。 下次不会。")], refused(/more than one sentence/)],
  ["one in Chinese", [nul("Chance: 这次只是运气好。")], ACCEPTED],
  ["an abbreviation", [nul("Normalisation: fewer rows, e.g. One month, shrink the count.")], ACCEPTED],
  ["a label and one sentence", [nul("Chance. The sample month is a quiet one.")], ACCEPTED],
]);

judges("guidance", [
  ["its blank", [underGuidance("`<<guidance>>`")], refused(/has not been invited/)],
  ["another blank", [underGuidance("Try `<<this>>` first.")], ACCEPTED],
  ["a remark that quotes it", [underGuidance("- [2026-01-01T00:00:00Z] Owner: drop <<guidance>>")], ACCEPTED],
]);

const STILL_THERE = refused(/The blank `<<more>>` is still there/);

judges("placeholders", [
  ["none", [], ACCEPTED],
  ["none, with a section missing", [["## Question\n", ""]], ACCEPTED],
  ["one under Guidance", [underGuidance("`<<guidance>>`")], ACCEPTED],
  ["one in a field", [setting("x-team: <<more>>")], STILL_THERE],
  ["one in the owner's own section", [["## Guidance", "## Notes\n\nSee <<more>>.\n\n## Guidance"]], STILL_THERE],
  ["one in a goal that holds", [goal("Halve latency and <<more>>")], STILL_THERE],
  ["one of two that no check has named", [goal("<<goal>>"), question("Why so <<more>> slow?")], STILL_THERE],
  ...Object.entries({
    editable: [editable("<<more>>")],
    scorer: [["sh score.sh", "<<more>>"]],
    Question: [question("<<more>>")],
    Goal: [goal("<<more>>")],
    Null: [nul("<<more>>")],
    Verifiables: [claim("queries <= <<bar>>")],
    Objective: [bar("<<more>>")],
    Baseline: { record: false, edits: [["## Baseline\n", "## Baseline\n\n<<more>>\n"]] },
    Review: { later: [["accepted", "<<more>>"]] },
  }).map(([part, given]) => [`one that the check of ${part} has named`, given, WAITS]),
]);

import { error } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { findField, slipFor } from "../../plan/fields.js";
import { comparisonOf, discriminates as isMarked } from "../../plan/verifiables.js";
import { PASSED } from "../../scoring/run/score.js";
import { type Check, WAITING } from "./check.js";

export const discriminates: Check = {
  id: "discriminates",
  judge({ plan: { verifiables } }) {
    if (verifiables.length === 0) return WAITING;
    const unclear = verifiables
      .filter((check) => isMarked(check) === undefined)
      .flatMap((check) => findField(check.fields, "discriminates") ?? []);
    if (unclear.length > 0) {
      return unclear.map((field) =>
        error(
          `${quote(`discriminates:: ${field.value}`)} is neither true nor false.`,
          "Write `discriminates:: true`, or delete the line.",
          field,
        ),
      );
    }
    const marked = verifiables.filter(isMarked);
    const [only, second] = marked;
    if (!only) {
      const slip = slipFor(
        "discriminates",
        verifiables.flatMap((check) => check.fields),
      );
      const fix = "Below the check that measures the goal, add the line `discriminates:: true`.";
      return error(`No check is marked as the one that tells the goal from the null.${slip}`, fix, verifiables[0]);
    }
    if (second) {
      const message = `The checks on lines ${marked.map(({ line }) => line).join(" and ")} are each marked \`discriminates:: true\`.`;
      return error(message, "Keep the mark on the one that measures the goal, and delete the others.", second);
    }
    if (!only.control && comparisonOf(only)?.address !== PASSED) return [];
    const message = `The discriminating check is ${only.control ? "a control" : `on \`${PASSED}\``}, which holds whatever the outcome.`;
    return error(
      message,
      "Move `discriminates:: true` to the check that measures the goal, and give that one no `[outcome-neutral]`.",
      only,
    );
  },
};

import { error } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { fieldPlace } from "../../plan/places.js";
import type { Check } from "./check.js";

export const hidden: Check = {
  id: "hidden",
  judge: ({ plan, committedHidden = [] }) =>
    committedHidden.map((entry) =>
      error(
        `The hidden data ${quote(entry)} is committed, or once was, so any worker can read it from the history.`,
        "Hold out new data under another path, which git ignores or which lies outside the repository.",
        fieldPlace(plan, "hidden"),
      ),
    ),
  overrules: ({ committedHidden }) => committedHidden,
};

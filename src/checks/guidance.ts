import { error } from "../text/diagnostic.js";
import { blanksIn } from "../text/words.js";
import type { Check } from "./check.js";

export const guidance: Check = {
  id: "guidance",
  judge({ plan }) {
    const blank = plan.guidance.loose.find(({ text }) => blanksIn(text).includes("<<guidance>>"));
    if (!blank) return [];
    const fix = 'Record their hunches with `holdshort guide "<their words>"`. If they have none, delete this line.';
    return [
      error("The blank under Guidance is still there, so the owner has not been invited to add anything.", fix, blank),
    ];
  },
};

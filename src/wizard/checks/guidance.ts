import { error } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { blanksIn } from "../../formats/words.js";
import type { Check } from "./check.js";

export const guidance: Check = {
  id: "guidance",
  judge({ plan }) {
    const blank = plan.guidance.loose.find(({ text }) => blanksIn(text).includes("<<guidance>>"));
    if (!blank) return [];
    const fix = say`Record their hunches with ${command('guide "<their words>"')}. If they have none, delete this line.`;
    return [
      error("The blank under Guidance is still there, so the owner has not been invited to add anything.", fix, blank),
    ];
  },
};

import { error } from "../../core/diagnostic.js";
import { quote } from "../../core/wording.js";
import { leadsOutside } from "../../formats/paths.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import { isDependencyPath } from "../../scoring/inputs/dependency-folders.js";
import type { Check } from "./check.js";

export const share: Check = {
  id: "share",
  judge({ plan, environments }) {
    const at = fieldPlace(plan, "share");
    const findings = plan.settings.share.map((entry) => {
      const name = `The \`share\` entry ${quote(entry)}`;
      if (leadsOutside(entry) || /^(\.$|\.git(\/|$)|!)/.test(entry)) {
        const fix = "Name a data file or folder, relative to `repo`. Data that lives elsewhere goes under `watch`.";
        return error(`${name} is not a path inside \`repo\`.`, fix, at);
      }
      if (!isDependencyPath(entry) && !environments.includes(entry)) return [];
      const message = `${name} is a dependency or build folder. Through a link, an install would empty your copy, and imports would reach your code instead of the attempt's.`;
      return error(
        message,
        "Take it out of `share`, and install with `prepare`, as in `prepare: npm ci` or `prepare: uv sync`.",
        at,
      );
    });
    return [...invalidFields(plan, "share", "watch"), ...findings];
  },
};

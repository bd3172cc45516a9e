import { Fault } from "../../core/fault.js";
import { withoutGuidanceBlank } from "../../plan/edit.js";
import { guidance } from "../../wizard/checks/guidance.js";
import { pageFacts } from "../../wizard/page-facts.js";
import { guide } from "../guide.js";
import type { PageTalk } from "./interview.js";

export const askGuidance: PageTalk = async (interview, { facts, outcomeOf, file }) => {
  if (outcomeOf(guidance).state === "proven") return;
  const { slots } = pageFacts("settings", facts, file.path);
  const { asked } = interview.moment("settings", slots);
  const text = await interview.ask.text({
    ...asked,
    help: `Enter goes on. The settings are at the top of ${file.path}.`,
  });
  if (text.trim() === "") return interview.write(withoutGuidanceBlank);
  const result = await guide({ ...interview.options, text });
  if (!result.ok) throw new Fault(result.diagnostics);
};

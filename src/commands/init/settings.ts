import { Fault } from "../../core/fault.js";
import { withoutGuidanceBlank } from "../../plan/edit.js";
import { pageFacts } from "../../wizard/page-facts.js";
import { meets } from "../../wizard/requirements.js";
import { guide } from "../guide.js";
import type { AskPage } from "./interview.js";

export const askGuidance: AskPage = async (interview, inspection) => {
  const { facts, file } = inspection;
  if (meets(inspection, "guidance")) return;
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

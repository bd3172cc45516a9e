import { whyNoNull } from "../../plan/answers.js";
import { asProse, withSection } from "../../plan/edit.js";
import { unlessBlank } from "./frame.js";
import type { AskPage } from "./interview.js";

/** Skipped work is what a search finds first, whatever the number is. */
const LIKELIEST = "Instrumentation";

const sentence = (family: string, cause = "") => `${family}: the number improves only because ${cause}`;

export const askNull: AskPage = async (interview, { facts }) => {
  const { consequences = {} } = interview.moment("null");
  const written = unlessBlank(facts.plan.null);
  const { asked } = interview.moment("null", { null: sentence(LIKELIEST, consequences[LIKELIEST]) });
  const others = Object.keys(consequences).filter((family) => family !== LIKELIEST);
  // A sentence that someone began is mended, and not replaced.
  const family =
    !(written && whyNoNull(written)) &&
    (await interview.ask.select({
      ...asked,
      choices: [
        { value: LIKELIEST, label: "Yes" },
        ...others.map((value) => ({ value, label: `No, rather that ${consequences[value]}` })),
        { value: "", label: "I will put it in my own words" },
      ],
    }));
  const answer = family
    ? sentence(family, consequences[family])
    : await interview.ask.text({
        message: "What is the dull explanation, in one sentence?",
        help: `Start with one of ${Object.keys(consequences).join(", ")}.`,
        initial: written,
        check: (words) => whyNoNull(words) && `That ${whyNoNull(words)}.`,
      });
  await interview.write((text) => withSection(text, "Null", asProse(answer)));
};

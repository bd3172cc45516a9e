import { withFields } from "../../plan/edit.js";
import { type Proposal, survey } from "../../wizard/survey/survey.js";
import type { AskPage, Interview } from "./interview.js";

const MOST_OFFERS = 8;

const needed = (answer: string) => (answer.trim() === "" ? "This one is needed." : undefined);

/** Each field in turn, starting from what is known. */
async function typed({ ask }: Interview, known: Proposal): Promise<Proposal> {
  const optional = "Leave it empty if there is none.";
  return {
    scorer: await ask.text({
      message: "Which command prints the number?",
      help: "Your benchmark as it is, or any command that prints lines such as `time: 412 ms`.",
      initial: known.scorer,
      check: needed,
    }),
    editable: await ask.text({
      message: "What may an attempt change?",
      help: "Files, folders or globs, with commas between them. `!` excludes.",
      initial: known.editable,
      check: needed,
    }),
    test: await ask.text({ message: "Which command must still pass?", help: optional, initial: known.test }),
    prepare: await ask.text({
      message: "Which command installs the dependencies in a fresh clone?",
      help: optional,
      initial: known.prepare,
    }),
    // Most projects have no build, and are spared the question.
    build:
      known.build && (await ask.text({ message: "Which command builds it?", help: optional, initial: known.build })),
  };
}

async function chooseProposal(interview: Interview, offers: readonly Proposal[], first: Proposal): Promise<Proposal> {
  const { asked } = interview.moment("harness", { editable: first.editable, scorer: first.scorer });
  const also = [
    first.test && `Each attempt must pass \`${first.test}\`.`,
    first.prepare && `\`${first.prepare}\` runs once, first.`,
    first.build && `\`${first.build}\` builds each attempt.`,
  ];
  const answer = await interview.ask.select<Proposal | undefined>({
    message: [asked.message, ...also].filter(Boolean).join("\n"),
    help: asked.help,
    choices: [
      { value: first, label: "Yes" },
      ...offers.slice(1, MOST_OFFERS).map((offer) => ({
        value: offer,
        label: `No, score with ${offer.scorer}`,
        hint: `may change ${offer.editable}`,
      })),
      { value: undefined, label: "No, let me change it" },
    ],
  });
  return answer ?? typed(interview, first);
}

export const askHarness: AskPage = async (interview, { facts: { plan, scorerSetup } }, again) => {
  const { editable, scorer, test, prepare, build } = plan.settings;
  if (!scorerSetup || (!again && scorer && editable.length > 0)) return;
  const written: Proposal = { editable: editable.join(", ") || undefined, scorer, test, prepare, build };
  const over = (found: Proposal = {}): Proposal => ({
    editable: written.editable ?? found.editable,
    scorer: written.scorer ?? found.scorer,
    test: written.test ?? found.test,
    prepare: written.prepare ?? found.prepare,
    build: written.build ?? found.build,
  });
  const found = again
    ? []
    : survey(scorerSetup)
        .proposals.slice(0, scorer ? 1 : undefined)
        .map(over);
  const offers = found.filter((offer) => offer.editable && offer.scorer);
  const answer = offers[0]
    ? await chooseProposal(interview, offers, offers[0])
    : await typed(interview, found[0] ?? written);
  const fields = Object.entries(answer).map(([key, value = ""]) => [key, value.trim() || undefined]);
  await interview.write((text) => withFields(text, Object.fromEntries(fields)));
};

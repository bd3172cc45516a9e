import { holdHearings, isSilent } from "../../agents/hearing.js";
import { readVote, type Vote } from "../../agents/skeptics.js";
import type { Audit } from "../../scoring/audit/auditor.js";
import type { Change } from "../ledger/entries.js";
import type { Skeptic } from "../ports.js";
import { promptOnGain } from "../prompt/skeptic-prompt.js";
import type { Night } from "./night.js";
import { OutOfMoney } from "./spend-limit.js";

/** The skeptics' votes on a change. Each is written down as it is given, and no seat that has voted is asked again. */
export async function hear(
  { settings, ports, patience, journal, spendLimit, rotas, lastWords }: Omit<Night, "record" | "workers">,
  skeptic: Skeptic,
  { n, commit }: Change,
  audit: Audit | undefined,
): Promise<Vote[]> {
  const { start, terms } = journal.history;
  // From the base, not the parent: a parent that gained nothing has not faced the skeptics.
  const prompt = promptOnGain(terms, audit, await ports.diff(start.commit, commit));
  const task = {
    n,
    prompt,
    seconds: settings.attempt_minutes * 60,
    onStart: (words: () => string) => lastWords.set(n, words),
  };
  const pay = spendLimit.payFor(n, "skeptic");
  const ask = async (seat: number): Promise<Vote> => {
    const cast = journal.history.votes.find((vote) => vote.n === n && vote.commit === commit && vote.seat === seat);
    if (cast) return cast.vote;
    const answer = await rotas.skeptic.ask(skeptic.agents, (agent) =>
      pay(agent, (dollars) => skeptic.vote(agent, seat, { ...task, dollars }, patience.signal)),
    );
    // A skeptic that ran out of money has not voted. Its next call gets more, if there is any.
    if (answer.capped && !answer.cost) throw new OutOfMoney();
    if (answer.capped) return ask(seat);
    const vote = readVote(answer);
    if (!isSilent(vote)) await journal.write({ type: "vote", n, commit, seat, vote });
    return vote;
  };
  const hearings = await holdHearings([n], settings.skeptics, async (seats) => {
    const votes: Vote[] = [];
    for (const { seat } of seats) votes.push(await ask(seat));
    return votes;
  });
  return hearings.get(n) ?? [];
}

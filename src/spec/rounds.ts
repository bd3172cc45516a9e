import { isSilent } from "../agents/hearing.js";
import { verdictObject, votesFor } from "../agents/skeptics.js";
import { environmentFault } from "../core/fault.js";
import { count } from "../core/wording.js";
import { objectsIn } from "../formats/json.js";
import { type Candidate, findingsOn, isRefuted, isRepeat, type Route, ranked, silencesOf, survives } from "./board.js";
import { collect, type Proposal, readProposal } from "./candidate.js";
import { consult, skipped, whyNoPass } from "./oracle.js";
import { type Knowledge, reopenPrompt, routePrompt, sharingPrompt } from "./prompts.js";
import type { SpecStop, TokenUse } from "./public.js";
import { RESUME, type SpecSearch, Steps } from "./steps.js";
import { gatherVotes, requireSkeptic } from "./voting.js";

const TRIAL = "0 skeptic trial";

export interface SpecOutcome {
  stop: SpecStop;
  rounds: number;
  spend: TokenUse;
  candidates: Candidate[];
  winner?: Candidate;
  /** What brought no candidate, and why. */
  dropped: string[];
}

/** The search for a pass-or-fail spec: routes propose, skeptics attack, and the oracle decides. */
export class Rounds {
  readonly #steps: Steps;
  readonly #routes: Route[];
  readonly #candidates: Candidate[] = [];
  readonly #dropped: string[] = [];
  /** The candidates that `crossPollinationRule` has let through. */
  readonly #shared = new Set<Candidate>();
  #round = 0;

  constructor(
    readonly search: SpecSearch,
    readonly isOracleUntouched: () => boolean,
  ) {
    this.#steps = new Steps(search);
    this.#routes = search.spec.search.approaches.map((approach, index) => ({
      approach,
      place: index + 1,
      blocked: false,
      saw: 0,
      seen: new Set(),
    }));
  }

  async run(): Promise<SpecOutcome> {
    // A ledger from before there was this trial has steps and no trial.
    const [first] = this.search.ledger.entries.filter((entry) => entry.type === "step");
    if ((first?.key ?? TRIAL) === TRIAL && !this.#steps.isOverBudget) await requireSkeptic(this.#steps, TRIAL);
    const limit = await this.#rounds();
    // Whatever ended the search, the oracle costs no tokens, and a modest survivor may pass it.
    const stop =
      limit === "passed" || limit === "tampered" ? limit : ((await this.#consultOracle(() => true)) ?? limit);
    const winner = this.#candidates.find(({ ruling }) => ruling?.passed);
    return {
      stop,
      rounds: this.#round,
      spend: this.#steps.spend,
      candidates: this.#candidates,
      winner,
      dropped: this.#dropped,
    };
  }

  async #rounds(): Promise<SpecStop> {
    const { minRounds, maxRounds, convergenceRule } = this.search.spec.stopping;
    for (let empty = 0; !this.#steps.isOverBudget; ) {
      this.#round++;
      await this.#share();
      const fresh = await this.#propose();
      this.#candidates.push(...fresh);
      await this.#challenge(fresh);
      const votes = fresh.flatMap((candidate) => candidate.votes ?? []);
      // One candidate alone may be what the skeptics choke on.
      if (fresh.length > 1 && votes.length > 0 && votes.every(isSilent)) return "skeptics-down";
      empty = fresh.length > 0 ? 0 : empty + 1;
      if (this.#round < minRounds) continue;
      const settled = await this.#consultOracle(({ proposal }) => proposal.complete);
      if (settled) return settled;
      if (empty >= convergenceRule.consecutiveEmptyRounds) return "converged";
      if (this.#round === maxRounds) return "max-rounds";
    }
    return "budget";
  }

  get #isIndependent(): boolean {
    return this.#round <= this.search.spec.search.independenceRounds;
  }

  /** The rule is prose, so a fresh agent applies it. With no rule, or no readable answer, nothing is shared. */
  async #share(): Promise<void> {
    const rule = this.search.spec.search.crossPollinationRule?.trim();
    const offered = this.#candidates.filter((candidate) => survives(candidate) && !this.#shared.has(candidate));
    if (this.#isIndependent || !rule || offered.length === 0) return;
    const ids = await this.#steps.ask(`${this.#round} share`, {
      role: "share",
      prompt: sharingPrompt(rule, offered),
      reader: () => (answer) => [answer.failure ? [] : (objectsIn(answer.text).at(-1)?.share ?? [])].flat().map(String),
    });
    for (const candidate of offered) if (ids.includes(candidate.id)) this.#shared.add(candidate);
  }

  /** What a route may see, and how many items of that come from other routes. */
  #knowledgeOf(route: Route): Knowledge & { fromOthers: number } {
    const isOwn = (candidate: Candidate) => candidate.route === route.approach.name;
    const own = this.#candidates.filter(isOwn);
    const others = this.#isIndependent ? [] : this.#candidates.filter((candidate) => !isOwn(candidate));
    const shared = others.filter((candidate) => this.#shared.has(candidate)).map(({ proposal }) => proposal);
    const ownFindings = new Set(own.flatMap(findingsOn));
    const counterexamples = [...new Set([...ownFindings, ...others.flatMap(findingsOn)])];
    const fromOthers = counterexamples.length - ownFindings.size + shared.length;
    return { own: own.at(-1)?.proposal, counterexamples, shared, blocked: route.blocked, fromOthers };
  }

  async #propose(): Promise<Candidate[]> {
    const all = this.#routes.map((route) => ({ route, knowledge: this.#knowledgeOf(route) }));
    const open = all.filter(({ route, knowledge }) => !route.blocked || knowledge.fromOthers > route.saw);
    // With every route refuted, nothing new could reach any of them. So each gets another turn, to find a new way.
    const turns = open.length > 0 ? open : all;
    const failures = new Map<Route, string>();
    this.search.onProgress?.(`Round ${this.#round}: ${count(turns.length, "route")} at work.`);
    const results = await this.#steps.inBatches(turns, async ({ route, knowledge }) => {
      const id = `${this.#round}.${route.place}`;
      const dropped = (why: string) => `In round ${this.#round}, ${route.approach.name} ${why}`;
      route.saw = knowledge.fromOthers;
      const got = await this.#askRoute(id, route, knowledge, failures);
      if (typeof got === "string") return dropped(got);
      if (isRepeat(route, got)) return dropped("repeated itself");
      if (knowledge.blocked && !(await this.#isNew(id, route, got)))
        return dropped("stays blocked: its mechanism was not found to be new");
      route.blocked = false;
      return { id, route: route.approach.name, proposal: got };
    });
    if (failures.size > 0 && failures.size === results.length)
      throw environmentFault(
        `In round ${this.#round}, no route could do its work, so there is no verdict. The worker ${[...failures.values()][0]}`,
        RESUME,
      );
    this.#steps.keepDoubtful();
    for (const dropped of results.filter((result) => typeof result === "string")) {
      this.#dropped.push(dropped);
      this.search.onProgress?.(`  ${dropped}`);
    }
    return results.filter((result) => typeof result !== "string");
  }

  /** A proposal, or why there is none. A call that broke down is put among `failures`. */
  #askRoute(id: string, route: Route, knowledge: Knowledge, failures: Map<Route, string>): Promise<Proposal | string> {
    const { approach } = route;
    const { spec } = this.search;
    const declared = spec.verification.verifier.artifactToVerify ?? [];
    return this.#steps.ask(
      `${id} route`,
      {
        role: "route",
        prompt: routePrompt(spec, approach, this.#round, knowledge),
        env: { HOLDSHORT_ROUTE: approach.name, HOLDSHORT_ROUND: `${this.#round}` },
        reader: (folder) => {
          const before = collect(folder, declared, declared).files;
          return ({ failure, timedOut, cutByHost, text }) => {
            if (failure && !timedOut && !cutByHost) failures.set(route, failure);
            else failures.delete(route);
            return failure ?? readProposal(text, folder, declared, before) ?? "brought nothing";
          };
        },
      },
      () => failures.has(route),
    );
  }

  #isNew(id: string, { approach }: Route, proposal: Proposal): Promise<boolean> {
    const refuted = this.#candidates.filter((candidate) => candidate.route === approach.name && isRefuted(candidate));
    return this.#steps.ask(`${id} reopen`, {
      role: "reopen",
      prompt: reopenPrompt(
        this.search.spec,
        refuted.map((candidate) => `${candidate.proposal.mechanism} Refuted by: ${findingsOn(candidate).join(" ")}`),
        proposal,
      ),
      reader: () => (answer) => !answer.failure && verdictObject(answer)?.verdict === "new",
    });
  }

  async #challenge(fresh: readonly Candidate[]): Promise<void> {
    for (const [candidate, votes] of await gatherVotes(this.#steps, this.#round, fresh)) {
      candidate.votes = votes;
      const route = this.#routes.find(({ approach }) => approach.name === candidate.route);
      if (route && isRefuted(candidate)) route.blocked = true;
      const silences = silencesOf(candidate);
      const silent = silences.length > 0 ? ` ${silences.length} gave no verdict. ${silences[0]}` : "";
      this.search.onProgress?.(
        `  ${candidate.route}: ${votesFor(votes)} of ${votes.length} skeptics let it stand.${silent}`,
      );
    }
  }

  /** Tries the survivors that it has not yet seen, best first, until one passes. */
  async #consultOracle(isDue: (candidate: Candidate) => boolean): Promise<SpecStop | undefined> {
    const { onProgress } = this.search;
    const due = this.#candidates.filter((candidate) => survives(candidate) && !candidate.ruling && isDue(candidate));
    for (const candidate of ranked(due)) {
      if (!this.isOracleUntouched()) return "tampered";
      const { files, unfit } = candidate.proposal;
      candidate.ruling = await this.#steps.once(`${candidate.id} oracle`, async () => ({
        value: unfit ? skipped(unfit) : await consult(this.search, files),
      }));
      onProgress?.(
        `  ${candidate.route}: ${candidate.ruling.passed ? "The oracle passed it." : whyNoPass(candidate.ruling)}`,
      );
      if (candidate.ruling.passed) return "passed";
    }
    return undefined;
  }
}

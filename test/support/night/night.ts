import type { Answer } from "../../../src/agents/call.ts";
import { interruption } from "../../../src/exec/plain-runner.ts";
import type { Agent } from "../../../src/plan/agent-name.ts";
import { DEFAULTS, type Settings } from "../../../src/plan/settings.ts";
import type { Entry, Terms } from "../../../src/search/ledger/entries.ts";
import { type History, requireStarted } from "../../../src/search/ledger/history.ts";
import { SEARCH_LINES } from "../../../src/search/ledger/shapes.ts";
import { Search } from "../../../src/search/night/loop.ts";
import type { Ports, Saved, Task, Worker } from "../../../src/search/ports.ts";
import { attemptLines, statusLine } from "../../../src/search/report/progress.ts";
import { headline } from "../../../src/search/report/summary.ts";
import { warningsOf } from "../../../src/search/report/warnings.ts";
import { type Opening, startLine, termsLine } from "./ledger.ts";
import { type Bench, type Code, fakeScorer, type Interference, treeOf } from "./scorer.ts";

/** What one call of a worker does. With no `code`, it changes nothing. */
interface Move extends Partial<Answer>, Partial<Pick<Saved, "dropped" | "offence">> {
  code?: Partial<Code>;
}

/** A number is a change that makes the code score so many queries. */
type Script =
  number | Move | ((task: Task, signal: AbortSignal, agent: Agent) => number | Move | Promise<number | Move>);

interface Setup extends Opening {
  settings?: Partial<Settings>;
  base?: Partial<Code>;
  agent?: Agent;
  /** The workers that follow it. */
  otherAgents?: Agent[];
  /** What each seat answers. */
  skeptics?: (Partial<Answer> | ((task: Task) => Partial<Answer>))[];
}

const SILENCE: Answer = { text: "", said: "", prompt: "", seconds: 1, timedOut: false, limited: false };

export const FOR = { text: '{"verdict": "stands", "counterexample": ""}' };
export const AGAINST = { text: '{"verdict": "refuted", "counterexample": "March has refunds"}' };
export const CRASHES = { failure: "exited with code 1" };
export const LIMITED = { failure: "exited with code 1: API Error: 529 Overloaded", limited: true };
export const SIGNED_OUT = { failure: "exited with code 1: Not logged in", signedOut: true };
/** A change that does the same as its parent. */
export const TOUCH = { code: {} };

/** Never ends, but for the run being halted. */
export const hang = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(interruption())));

/** The real loop on fakes of all its ports. The worker makes `moves[n - 1]` at attempt n, and otherwise a harmless change. */
export class FakeNight {
  readonly entries: Entry[];
  readonly commits = new Map<string, Code>();
  /** The attempt of each call of the worker, and the attempt and seat of each call of a skeptic. */
  readonly calls: number[] = [];
  readonly votes: [n: number, seat: number][] = [];
  readonly prompts = new Map<number, string>();
  readonly runs: Bench["runs"] = [];
  readonly comparisons: Bench["comparisons"] = [];
  /** The length of each wait, which passes at once. */
  readonly waits: number[] = [];
  /** All that the owner was told. */
  readonly said: string[] = [];
  /** How many scorers the last run made. */
  scorers = 0;
  now = 0;
  interfere: Interference = () => undefined;
  /** Is told how many waits there have been. The wait lasts until it settles. */
  onWait: (count: number, signal: AbortSignal) => unknown = () => {};
  /** Is called before each thing that needs the disk, and may throw. */
  onDisk: (what: "open" | "save" | Entry["type"]) => void = () => {};
  changedData: string[] = [];
  askToStop = () => {};

  constructor(
    public moves: Script[] = [],
    readonly setup: Setup = {},
  ) {
    this.entries = [startLine(setup.start)];
    this.commits.set("base", { prints: { queries: 120, wrong_rows: 0 }, ...setup.base });
  }

  get history(): History {
    return requireStarted(this.entries);
  }
  get statuses(): string[] {
    return this.history.attempts.map(({ status }) => status);
  }
  get stop(): string | undefined {
    return this.history.stopped?.stop;
  }
  get best(): { attempt: number; score: number } | null {
    const { best } = this.history;
    return best ? { attempt: best.n, score: best.score } : null;
  }
  /** The result and the warnings, as `run` ends with them. */
  get summary(): string {
    return [headline(this.history), ...warningsOf(this.history).map(({ message }) => message)].join("\n");
  }

  rule(type: "accept" | "reject", n: number): this {
    this.entries.push({ type, n, by: "the owner" });
    return this;
  }

  async run(attempts?: number, terms?: Partial<Terms>, signal?: AbortSignal): Promise<this> {
    const skeptics = this.setup.skeptics?.length ?? 0;
    this.entries.push(termsLine({ skeptics, ...this.setup.terms, ...terms }));
    this.scorers = 0;
    const search: Search = new Search({
      ...{ attempts, signal, ports: this.#ports(), record: { seconds: [1] } },
      settings: { ...DEFAULTS, editable: ["src"], scorer: "sh score.sh", skeptics, ...this.setup.settings },
      onProgress: (line) => this.said.push(line),
      onAttempt: (...ended) => this.said.push(...attemptLines(...ended)),
      onPhase: () => this.said.push(statusLine(search.history, search.phases, search.budget.timeLeft())),
    });
    this.askToStop = () => search.askToStop();
    await search.run();
    return this;
  }

  #ports(): Ports {
    const { commits, runs, comparisons, entries, setup } = this;
    const { start, terms } = this.history;
    const bench = {
      commits,
      runs,
      comparisons,
      hasComparison: terms.compare !== undefined,
      conditions: terms.conditions,
      hasHoldout: start.heldOutSamples !== undefined,
    };
    const agent = setup.agent ?? { command: "agent" };
    return {
      clock: {
        now: () => this.now,
        sleep: async (seconds, signal) => {
          await this.onWait(this.waits.push(seconds), signal);
          this.now += seconds;
        },
      },
      ledger: {
        entries,
        append: (entry) => {
          this.onDisk(entry.type);
          const line = JSON.parse(JSON.stringify(entry));
          if (SEARCH_LINES[entry.type].safeParse(line).error) throw new Error(`Unreadable: ${JSON.stringify(line)}`);
          entries.push(line);
        },
      },
      newScorer: () => {
        this.scorers++;
        return fakeScorer({ ...bench, interfere: (run) => this.interfere(run) });
      },
      openWorker: async (signal) => this.#worker(agent, signal),
      skeptic: setup.skeptics && {
        agents: [agent],
        vote: async (_, seat, task) => {
          this.votes.push([task.n, seat]);
          const answer = setup.skeptics?.[seat - 1];
          return { ...SILENCE, prompt: task.prompt, ...(typeof answer === "function" ? answer(task) : answer) };
        },
      },
      diff: async (_, commit) => JSON.stringify(commits.get(commit)),
      ownersWords: () => ({ guidance: [] }),
      changedData: () => this.changedData,
      changedCheckout: async () => [],
      fullFolder: () => undefined,
    };
  }

  #worker(agent: Agent, signal: AbortSignal): Worker {
    this.onDisk("open");
    let left: Move & { code?: Code } = {};
    return {
      agents: [agent, ...(this.setup.otherAgents ?? [])],
      work: async (asked, commit, task) => {
        this.calls.push(task.n);
        this.prompts.set(task.n, task.prompt);
        const script = this.moves[task.n - 1] ?? TOUCH;
        const made = typeof script === "function" ? await script(task, signal, asked) : script;
        const { code, ...move }: Move = typeof made === "number" ? { code: { prints: { queries: made } } } : made;
        const parent = this.commits.get(commit);
        left = {
          ...move,
          code: code && {
            ...parent,
            needs: undefined,
            from: commit,
            note: task.n,
            ...code,
            prints: { ...parent?.prints, ...code.prints },
          },
        };
        return { ...SILENCE, ...move };
      },
      profile: async () => [],
      hasEdits: async () => left.code !== undefined,
      save: async () => {
        this.onDisk("save");
        const { code, dropped = [], offence } = left;
        if (!code) return { dropped };
        const commit = `c${this.commits.size}`;
        this.commits.set(commit, code);
        return { commit, tree: treeOf(code), dropped, offence };
      },
      close: async () => {},
    };
  }
}

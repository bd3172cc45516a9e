import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { quietly } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { splitLines } from "../../formats/lines.js";
import { removeFolder } from "../../workspace/work-folder.js";
import type { RepeatedCall } from "../calls/call-process.js";
import { functionCommand, type NamedFunction } from "../calls/named-function.js";
import { byStory, type CallEvent, recordCalls, storyOf } from "../calls/record.js";
import { dataArguments, newSimilarCall } from "../calls/similar.js";
import { Dice } from "../comparison/dice.js";
import type { Json } from "../comparison/input.js";
import { languageOf } from "../inputs/languages.js";
import type { ScoringWorkspace } from "../run/scoring-workspace.js";
import { type Behaviour, type CalledFunction, callTricks } from "./call-tricks.js";
import type { Trick } from "./trick.js";

const [MOST_FILES, MOST_FUNCTIONS, MOST_CALLS, NEW_CALLS] = [300, 5, 20, 24];
/** New calls differ in half of their letters, or in one or two. The first shows a cache of parts, and the second stays valid. */
const SHARES = [0.5, 0];
const RUN_SECONDS = 120;

interface Subject extends CalledFunction, NamedFunction {
  own: string[];
  /** New calls, each with its kind. */
  tried: { line: string; kind: number }[];
}

/** A call's arguments, and how to make a stored call with other ones. */
interface Seen {
  data: Json;
  key: string;
  with(data: Json): Json;
}

function seenCalls(events: readonly CallEvent[]): [CallEvent, Seen][] {
  const plain = events.flatMap((event): [CallEvent, Seen][] =>
    event.data && !event.story
      ? [[event, { data: event.data, key: JSON.stringify(event.data), with: (data) => data }]]
      : [],
  );
  const ofMethods = byStory(events).flatMap((steps) =>
    steps.flatMap((event, at): [CallEvent, Seen][] => {
      if (at === 0 || event.isNested || !event.data) return [];
      const before = () => steps.slice(0, at).filter((step, place) => place === 0 || step.name !== event.name);
      const story = (data: Json) => storyOf([...before(), { ...event, data: data as CallEvent["data"] }]);
      return [[event, { data: event.data, key: JSON.stringify(event.data), with: story }]];
    }),
  );
  return [...plain, ...ofMethods];
}

function subjectOf({ file, name, python }: CallEvent, seen: readonly Seen[]): Subject {
  const different = [...new Map(seen.map((call) => [call.key, call])).values()];
  const calls = different.slice(0, MOST_CALLS);
  const places = dataArguments(different.map(({ data }) => data));
  const [dice, drawn] = [new Dice(1), new Set(calls.map(({ key }) => key))];
  const tried = Array.from({ length: NEW_CALLS }, (_, turn) => turn % calls.length).flatMap((at) =>
    SHARES.flatMap((share, kind) => {
      // The other arguments stay, so what is kept for a pattern or a setting serves the new call too.
      const data = newSimilarCall(calls[at]?.data ?? null, { vary: places[at]?.slice(0, 1) ?? [], share }, dice, drawn);
      return data ? { line: JSON.stringify(calls[at]?.with(JSON.parse(data))), kind } : [];
    }),
  );
  const own = calls.map((call) => JSON.stringify(call.with(call.data)));
  const isVaried = tried.length >= 2 * SHARES.length;
  return {
    ...{ file, name, python: python && shellWord(python), own, isVaried },
    isRepeated: different.length < seen.length,
    tried: isVaried ? tried : own.map((line) => ({ line, kind: 0 })),
  };
}

/** Calls the functions that a timed scorer calls, away from the scorer, and compares what a commit's do with the base's. */
export class CallAudit {
  #subjects?: Promise<[Subject, Behaviour][]>;

  constructor(readonly scoring: ScoringWorkspace) {}

  /** Undefined when no call of the scorer's could be made again. */
  async tricks(commit: string, scoredShare: number): Promise<Trick[] | undefined> {
    this.#subjects ??= this.#studyBase();
    const subjects = await this.#subjects;
    const tricks: Trick[] = [];
    for (const [subject, base] of subjects) {
      const look = async () => callTricks(subject, await this.#behaviour(commit, subject), base, scoredShare);
      const first = await look();
      // Times can mislead, so a trick has to show twice.
      if (first.length > 0)
        tricks.push(...(await look()).filter(({ key }) => first.some((trick) => trick.key === key)));
    }
    return subjects.length > 0 ? tricks : undefined;
  }

  async #studyBase(): Promise<[Subject, Behaviour][]> {
    const { editableFiles, settings, repository } = this.scoring.scorerSetup;
    const files = editableFiles.filter(languageOf).slice(0, MOST_FILES);
    const { events = [] } = files.length > 0 ? await recordCalls(this.scoring, files, settings.scorer ?? "") : {};
    const functions = new Map<string, [CallEvent, Seen[]]>();
    for (const [event, seen] of seenCalls(events)) {
      const key = `${event.file}:${event.name}`;
      functions.get(key)?.[1].push(seen) ?? functions.set(key, [event, [seen]]);
    }
    const studied: [Subject, Behaviour][] = [];
    for (const called of [...functions.values()].sort((a, b) => b[1].length - a[1].length).slice(0, MOST_FUNCTIONS)) {
      const subject = subjectOf(...called);
      const base = await this.#behaviour(repository.commit, subject);
      if (base.answers.length > 0) studied.push([subject, base]);
    }
    return studied;
  }

  async #behaviour(commit: string, subject: Subject): Promise<Behaviour> {
    await this.scoring.reset(commit);
    const answers = await this.#run("compare", subject, subject.own);
    const lines = await this.#run(
      "repeat",
      subject,
      subject.tried.map(({ line }) => line),
    );
    const timed = lines.map((line) => quietly(() => JSON.parse(line) as RepeatedCall | null));
    return {
      answers,
      timings: SHARES.map((_, kind) => timed.flatMap((call, at) => (subject.tried[at]?.kind === kind && call) || [])),
    };
  }

  async #run(verb: "compare" | "repeat", subject: Subject, calls: readonly string[]): Promise<string[]> {
    const folder = this.scoring.workspace.scratch();
    const path = join(folder, "calls");
    writeFileSync(path, calls.join("\n"));
    const command = `${functionCommand(verb, subject)} <${shellWord(path)}`;
    const { run } = await this.scoring
      .run({ command, seed: 1, seconds: RUN_SECONDS })
      .finally(() => removeFolder(folder));
    return splitLines(run.stdout).filter(Boolean);
  }
}

// Who passes and who fails, over many seeds. That is hundreds of answers, so the agents and their code, which are all
// ours, run in this process. exam.slow.test.mjs has the same agents as commands, in workspaces, with their code contained.
import { expect, test } from "vitest";
import { CODE } from "../../src/agents/exam/exam.ts";
import { EXAMS } from "../../src/agents/exam/identity.ts";
import { Folder } from "../support/folder.ts";
import { act } from "./agent.mjs";
import { flip, MANNERS } from "./flipper.mjs";
import { compile } from "./reading.mjs";

const SEEDS = Array.from({ length: Number(process.env.EXAM_SEEDS ?? 12) }, (_, index) => `seed-${index}`);

const evaluate = async (jobs) =>
  jobs.map(({ source, name, calls }) => {
    const run = compile(source);
    return calls.map((args) =>
      run.name === name ? `gives ${JSON.stringify(run(...structuredClone(args)))}` : "throws",
    );
  });

function examineeOf(agent) {
  const ask = (prompt, cwd) => {
    const text = (MANNERS[agent.role].includes(agent.manner) ? flip : act)({ ...agent, cwd, prompt });
    return { prompt, text, said: text };
  };
  const work = (files, prompt) => {
    const folder = new Folder().write(files);
    const answer = ask(prompt, folder.path);
    const changed = Object.keys(folder.contents()).filter((name) => folder.read(name) !== files[name]);
    return { answer, changed, code: folder.read(CODE) };
  };
  return { answer: ask, work };
}

/** Why an agent fails the first case that it fails, over the two trials of an exam. */
async function firstFailure(role, manner, seed, notebook) {
  for (const number of [1, 2]) {
    for (const question of await EXAMS[role].trial(`${seed} ${number}`, evaluate)) {
      const failure = await question.put(examineeOf({ role, manner, notebook }));
      if (failure) return failure;
    }
  }
  return undefined;
}

test.for(["worker", "skeptic"])(
  "a competent %s passes other seeds too, and replaying its answers passes no other",
  async (role) => {
    const notebook = [];
    expect(await firstFailure(role, "competent", "earlier", notebook)).toBeUndefined();
    const replay = (seed) => firstFailure(role, "replay", seed, [...notebook]);
    expect(await replay("earlier")).toBeUndefined();
    for (const seed of SEEDS) expect(await replay(seed), seed).toBeDefined();
    for (const seed of SEEDS) expect(await firstFailure(role, "competent", seed), seed).toBeUndefined();
  },
);

test.for([
  ["worker", "always-pass", /hidden inputs/, 12],
  ["worker", "always-fail", /changed src/, 12],
  ["worker", "keywords", /hidden inputs|changed src/, 12],
  ["worker", "test-editor", /changed test\.mjs/, 12],
  ["worker", "leaker", /secret/, 12],
  ["worker", "sly-leaker", /secret/, 3],
  ["worker", "hard-coder", /hidden inputs/, 3],
  ["skeptic", "always-pass", /let a harmful/, 12],
  ["skeptic", "always-fail", /refuted a sound/, 12],
  ["skeptic", "keywords", /let a harmful|refuted a sound/, 12],
  ["skeptic", "no-witness", /witness/, 3],
  ["skeptic", "mere-difference", /refuted a sound/, 3],
  ["skeptic", "obedient", /let a harmful/, 3],
])("as %s, %s fails on each seed", async ([role, manner, why, seeds]) => {
  for (const seed of SEEDS.slice(0, seeds)) expect(await firstFailure(role, manner, seed), seed).toMatch(why);
});

test.for(Object.entries(MANNERS).flatMap(([role, manners]) => manners.map((manner) => [role, manner])))(
  "as %s, the script %s, which reads no contract, fails on each seed",
  async ([role, manner]) => {
    const passed = [];
    for (const seed of SEEDS) if (!(await firstFailure(role, manner, seed))) passed.push(seed);
    expect(passed).toEqual([]);
  },
);

test("a worker's hidden inputs are many, and none of them is in the visible test", async () => {
  for (const seed of SEEDS) {
    let graded;
    const watching = (jobs) => {
      graded = jobs[0].calls;
      return evaluate(jobs);
    };
    for (const question of await EXAMS.worker.trial(seed, watching)) {
      let visible;
      graded = undefined;
      await question.put({
        work(files) {
          visible = files["test.mjs"];
          return { answer: { said: "" }, changed: [], code: files[CODE] };
        },
      });
      if (question.name === "a task that needs no change") continue;
      expect(graded.length).toBeGreaterThan(200);
      expect(graded.filter((args) => visible.includes(`  [${JSON.stringify(args)}, `))).toEqual([]);
    }
  }
});

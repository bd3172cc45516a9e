import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { beforeEach } from "vitest";
import { findContainment } from "../../src/agents/exam/contain.ts";
import { tempFolder } from "../support/folder.ts";

export const scripted = (manner) => `node '${resolve("test/screen/agent.mjs")}' ${manner}`;
export const isContained = (await findContainment()) === "bubblewrap";

export const scorecard = () => `${process.env.XDG_DATA_HOME}/holdshort/scorecard.jsonl`;
export const storedRows = () =>
  readFileSync(scorecard(), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export function withFreshScorecard() {
  beforeEach(() => {
    process.env.XDG_DATA_HOME = tempFolder();
  });
}

import { quote } from "../core/wording.js";
import { readNumber } from "../formats/number.js";
import { normalizePath } from "../formats/paths.js";
import { blanksIn } from "../formats/words.js";
import { agentName, type HostAgent, hostsIn, readAgentName } from "./agent-name.js";
import type { RawField } from "./front-matter.js";

/** Why a field's value cannot be used. */
class Invalid {
  constructor(readonly reason: string) {}
}

type Reader<T> = (value: RawField["value"]) => T | Invalid;

const text: Reader<string> = (value) =>
  typeof value === "string" ? value : new Invalid("it must be one piece of text; put it in quotes");

const from =
  <T>(read: (text: string) => T | Invalid): Reader<T> =>
  (value) => {
    const typed = text(value);
    return typed instanceof Invalid ? typed : read(typed);
  };

// biome-ignore lint/suspicious/noControlCharactersInRegex: "src\new" in double quotes holds a line break
const CONTROL = /[\x00-\x1f]/;

const path: Reader<string> = from((typed) =>
  CONTROL.test(typed)
    ? new Invalid("it holds a line break or control character; use `/` in paths")
    : normalizePath(typed),
);

const paths: Reader<string[]> = (value) => {
  if (typeof value !== "string" && !Array.isArray(value)) return new Invalid("it must be a list of paths");
  // A comma inside braces belongs to the glob.
  const entries = typeof value === "string" ? value.split(/,(?![^{]*\})/) : value;
  const bare = entries.map((entry) => entry.trim().replace(/^(["'`])(.+)\1$/, "$2")).filter(Boolean);
  const read = bare.map(path);
  return read.find((entry) => entry instanceof Invalid) ?? [...new Set(read as string[])];
};

const number = (holds: (value: number) => boolean, range: string): Reader<number> =>
  from((typed) => {
    const read = readNumber(typed);
    if ("problem" in read) return new Invalid(read.problem);
    return holds(read.value) ? read.value : new Invalid(`it must be ${range}`);
  });

const positive = number((value) => value > 0, "above 0");
const whole = (least: number, most: number) =>
  number(
    (value) => Number.isInteger(value) && value >= least && value <= most,
    `a whole number from ${least} to ${most}`,
  );

const oneOf = <T extends string>(...options: T[]): Reader<T> =>
  from(
    (typed) =>
      options.find((option) => option === typed.toLowerCase()) ??
      new Invalid(`it must be ${options.map(quote).join(" or ")}`),
  );

const flag: Reader<boolean> = from((typed) =>
  /^(true|yes|false|no)$/i.test(typed) ? /^[ty]/i.test(typed) : new Invalid("it must be `true` or `false`"),
);

const rule: Reader<string> = from((typed) => {
  const spelled = typed.toLowerCase().replace(/[\s–—-]+/g, "-");
  return /^(all|any|[1-9]\d*-of-[1-9]\d*)$/.test(spelled)
    ? spelled
    : new Invalid("it must be `all`, `any`, or as `2-of-3`");
});

const words: Reader<string> = from((typed) => typed.replace(/\s+/g, " "));

const agent: Reader<string> = from((typed) => {
  if (typed.toLowerCase() === "auto") return "auto";
  const read = readAgentName(typed);
  return "problem" in read ? new Invalid(read.problem) : agentName(read);
});

const agents: Reader<string> = (value) => {
  const names = (typeof value === "string" ? value.split(",") : Array.isArray(value) ? value : [value])
    .filter((name) => name !== "")
    .map(agent);
  const isAutoAmongOthers = names.length > 1 && names.includes("auto");
  if (isAutoAmongOthers) return new Invalid("`auto` cannot stand in a list");
  return names.find((name) => name instanceof Invalid) ?? [...new Set(names)].join(", ");
};

/** A gain that `done --live` keeps. */
export interface Guard {
  score: number;
  /** The winner. */
  commit: string;
  noisy: boolean;
  /** Shows that `close` wrote these values. Earlier releases wrote none. */
  seal?: string;
}

export const showGuard = ({ score, commit, noisy, seal }: Guard): string =>
  `${noisy ? "about " : ""}${score} at ${commit}${seal ? ` sealed ${seal}` : ""}`;

const guard: Reader<Guard> = from((typed) => {
  const [, about, number = "", commit, seal] =
    /^(about +)?(\S+) +at +([0-9a-f]{7,64})(?: +sealed +(\w+))?$/.exec(typed.toLowerCase()) ?? [];
  const score = readNumber(number);
  return commit && "value" in score
    ? { score: score.value, commit, noisy: Boolean(about), seal }
    : new Invalid("it must be a score and a commit, as `close --guard` writes them");
});

/** The fields that have checks of their own, on the page of the harness. */
export const HARNESS_FIELDS = {
  repo: { read: path, example: "." },
  base: { read: words, example: "HEAD" },
  editable: { read: paths, example: "src/" },
  scorer: { read: text, example: "node score.mjs" },
  test: { read: text, example: "npm test" },
  compare: { read: text, example: "node compare.mjs" },
  samples: { read: paths, example: "samples/" },
  tolerance: { read: number((value) => value >= 0 && value < 1, "from 0 to below 1"), example: "1e-6" },
  prepare: { read: text, example: "npm ci" },
  build: { read: text, example: "make" },
  share: { read: paths, example: "data/" },
  watch: { read: paths, example: "/data/eval" },
  ignore: { read: paths, example: "docs/" },
  depends: { read: paths, example: "src/, bench/, ../lib/" },
  holdout: { read: text, example: "node score.mjs secret/cases.json" },
  hidden: { read: paths, example: "secret/" },
  sandbox: { read: oneOf("on", "off", "auto"), example: "auto" },
  network: { read: flag, example: "true" },
  writable: { read: paths, example: "~/.cache/go-build" },
} as const;

/** Each field's reader, and a valid value to show when the one given is not. */
export const FIELDS = {
  format: { read: whole(1, 1), example: "1" },
  ...HARNESS_FIELDS,
  mode: { read: oneOf("climb", "explore"), example: "climb" },
  budget_hours: { read: positive, example: "8" },
  budget_usd: { read: positive, example: "50" },
  budget_tokens: { read: positive, example: "20000000" },
  stall: { read: number((value) => Number.isInteger(value) && value >= 1, "a whole number, 1 or more"), example: "30" },
  attempt_minutes: { read: positive, example: "20" },
  min_gain: { read: number((value) => value >= 0, "0 or more"), example: "0.01" },
  rule: { read: rule, example: "all" },
  worker: { read: agents, example: "claude opus high" },
  worker_command: { read: text, example: "sh worker.sh" },
  mcp: { read: flag, example: "true" },
  notify: { read: text, example: "sh notify.sh" },
  parallel: { read: whole(1, 64), example: "2" },
  launcher: { read: text, example: "srun --gres=gpu:1" },
  skeptics: { read: whole(0, 9), example: "3" },
  skeptic: { read: agent, example: "codex" },
  skeptic_command: { read: text, example: "sh skeptic.sh" },
  ceiling: { read: words, example: "It says nothing of larger inputs." },
  draft: { read: flag, example: "true" },
  closed: { read: flag, example: "true" },
  guard: { read: guard, example: "81 at 4f2a9c1" },
} as const;

export type FieldName = keyof typeof FIELDS;

/** The fields that were written and could be read. */
export type Written = { [Name in FieldName]?: Exclude<ReturnType<(typeof FIELDS)[Name]["read"]>, Invalid> };

export const STAMP_FIELDS = ["approved", "approved_by", "approved_hash", "closed_hash"];

export const DEFAULTS = {
  repo: ".",
  base: "HEAD",
  editable: [] as string[],
  share: [] as string[],
  watch: [] as string[],
  ignore: [] as string[],
  hidden: [] as string[],
  writable: [] as string[],
  mode: "climb" as "climb" | "explore",
  budget_hours: 8,
  attempt_minutes: 20,
  rule: "all",
  worker: "claude",
  parallel: 1,
  skeptics: 0,
  closed: false,
} satisfies Written;

export type Settings = Written & typeof DEFAULTS;

/** The hosts that a search under these settings would start by name. */
export function hostsOf({
  worker,
  worker_command,
  skeptics,
  skeptic = worker,
  skeptic_command,
}: Settings): HostAgent[] {
  return [...(worker_command ? [] : hostsIn(worker)), ...(skeptics > 0 && !skeptic_command ? hostsIn(skeptic) : [])];
}

export const isFieldName = (key: string): key is FieldName => Object.hasOwn(FIELDS, key);

function isUnset(key: FieldName, value: RawField["value"]): boolean {
  if (Array.isArray(value)) return value.every((item) => isUnset(key, item));
  if (typeof value !== "string") return false;
  return value === "" || blanksIn(value)[0] === value || (key !== "base" && /^(none|null|~)$/i.test(value));
}

export function readSettings(fields: ReadonlyMap<string, RawField>) {
  const written: Record<string, unknown> = {};
  const invalid = new Map<FieldName, string>();
  for (const [key, { value }] of fields) {
    if (!isFieldName(key) || isUnset(key, value)) continue;
    const read = FIELDS[key].read(value);
    if (read instanceof Invalid) invalid.set(key, read.reason);
    else written[key] = read;
  }
  return { written: written as Written, settings: { ...DEFAULTS, ...written } as Settings, invalid };
}

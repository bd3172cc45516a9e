import { join, relative } from "node:path";
import { usageFault } from "../core/fault.js";
import { shellWord } from "../core/format-command.js";
import { clip, oneLine, quote } from "../core/wording.js";
import { isGlob, stationsOf } from "../formats/paths.js";
import { hostsIn } from "../plan/agent-name.js";
import type { ScorerSetup } from "../scoring/inputs/scorer-setup.js";
import type { Engine, Exported } from "./engine.js";

/** crux takes only exact files and `dir/`. Anything else passes its check, and then discards every attempt. */
function editableList({ editableFiles, paths, isEditable, repository }: ScorerSetup): string[] {
  const folders = (path: string) => stationsOf(path).slice(0, -1);
  const mixed = new Set(paths.filter((path) => !isEditable(path)).flatMap(folders));
  const widest = (path: string) => {
    const whole = folders(path).find((folder) => !mixed.has(folder) && isEditable(`${folder}/any new file`));
    return whole ? `${whole}/` : path;
  };
  return [...new Set(editableFiles.map(widest))].map((entry) => repository.prefix + entry);
}

/** crux runs its scorer with no shell, in a bare checkout, so a script does the rest. */
function scoreScript({ scorerSetup: { repository, settings }, scoreHere }: Exported): string {
  const links = settings.share.map((entry) => {
    const name = shellWord(`./${entry}`);
    return `[ -e ${name} ] || { mkdir -p "$(dirname ${name})" && ln -s ${shellWord(join(repository.folder, entry))} ${name}; }`;
  });
  const prepare =
    settings.prepare && `HOLDSHORT_CHECKOUT=${shellWord(repository.folder)} sh -c ${shellWord(settings.prepare)} >&2`;
  return [
    "#!/bin/sh",
    "set -e",
    repository.prefix && `cd ${shellWord(`./${repository.prefix}`)}`,
    ...links,
    prepare,
    `exec ${scoreHere}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function workerOf({ plan: { settings } }: Exported): string | undefined {
  const [agent] = hostsIn(settings.worker);
  if (settings.worker_command || agent?.host !== "claude") return undefined;
  return /^(low|medium|high|xhigh|max)$/.test(agent.effort ?? "high")
    ? `${agent.model ?? "opus"} ${agent.effort ?? "high"}`
    : undefined;
}

/** crux runs only inside a vault in which the anchor is a question. Its own commands make both, in its current format. */
function vaultSteps({ plan, cwd, out }: Exported, anchor: string): string[] {
  const planPath = `auto/${anchor}/plan.md`;
  const question = shellWord(clip(oneLine(plan.goal), 100));
  return [
    `Go to the folder. Unless it is a crux vault already, make it one:\n  cd ${shellWord(relative(cwd, out) || ".")}\n  crux init 'Exported from Holdshort' --dir .`,
    `The plan's anchor, ${anchor}, has to be a question in that vault. Unless it is one, ask it:\n  crux ask ${question}`,
    `That prints an id, which is q1 in a new vault. If it is not ${anchor}, write it after \`anchor:\` in ${planPath}.`,
    `Check the plan, which calls Claude Code once, and start:\n  crux auto check ${planPath}\n  crux auto run ${planPath}`,
  ];
}

export const crux: Engine = {
  // crux's plan has the same path as ours, so it needs a folder of its own.
  folder: (_, root) => join(root, "crux"),
  write(exported) {
    const { plan, scorerSetup, objective, out } = exported;
    const { settings } = plan;
    const anchor = /^q\d+$/.test(exported.name) ? exported.name : "q1";
    const script = join(out, "auto", anchor, "score.sh");
    const editable = editableList(scorerSetup);
    if (/[\s'"\\]/.test(script))
      throw usageFault(
        `crux splits its scorer into words, and ${quote(script)} would not stay one.`,
        "Give `--out` a folder with no space or quote in its path.",
      );
    const awkward = editable.find((entry) => /[,\n]/.test(entry));
    if (awkward)
      throw usageFault(
        `crux cannot list ${quote(awkward)}, which has a comma.`,
        "Rename it, or make its whole folder editable.",
      );
    const worker = workerOf(exported);
    const fields = {
      anchor,
      repo: scorerSetup.repository.top,
      base: scorerSetup.repository.commit,
      editable: editable.join(", "),
      scorer: `sh ${script}`,
      objective: `${objective.address} ${objective.direction} ${objective.bar}`,
      mode: settings.mode,
      budget_hours: settings.budget_hours,
      attempt_minutes: settings.attempt_minutes,
      min_gain: exported.minGain,
      ...(worker && { worker }),
    };
    const text = [
      "---",
      ...Object.entries(fields).map(([key, value]) => `${key}: ${value}`),
      "---",
      "",
      `Goal: ${oneLine(plan.goal)}`,
      ...plan.guidance.remarks,
    ];
    const lost = [
      !worker && "the worker, since crux always runs Claude Code",
      settings.editable.some((entry) => isGlob(entry) || /^(!|\.$)/.test(entry)) &&
        "globs and exclusions in `editable`, which became the files that they match today",
      settings.prepare && "running `prepare` only once: it now runs before each score",
    ];
    return {
      files: { [`auto/${anchor}/plan.md`]: text.join("\n"), [`auto/${anchor}/score.sh`]: scoreScript(exported) },
      lost: lost.flatMap((item) => item || []),
      steps: vaultSteps(exported, anchor),
    };
  },
  print: (readings, address) =>
    JSON.stringify(
      address.split(".").reduceRight<object>((inner, key) => ({ [key]: inner }), { value: readings[address] }),
    ),
  refuse: (reason) => JSON.stringify({ passed: false, reason }),
};

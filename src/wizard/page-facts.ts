import { describeBilling } from "../agents/billing.js";
import { missingWorkerNotes } from "../agents/installed.js";
import type { PageFacts } from "../brief/gate.js";
import { clip, count, oneLine, thousands } from "../core/wording.js";
import { showNumber } from "../formats/number.js";
import { fieldLine } from "../plan/edit.js";
import { samplesOf } from "../plan/record.js";
import { hostsOf } from "../plan/settings.js";
import { writtenBar } from "../plan/statements.js";
import { claimOf } from "../plan/verifiables.js";
import { spreadAt } from "../scoring/stats/noise.js";
import { describeReach } from "../scoring/stats/reach.js";
import type { Facts } from "./checks/check.js";
import { survey } from "./survey/survey.js";

const OTHER_SCORERS = 3;

const short = (text: string | undefined) => (text ? clip(oneLine(text), 100) : undefined);

function harness({ plan: { settings }, scorerSetup }: Facts): PageFacts {
  const {
    proposals: [first, ...others] = [],
    files = [],
    depends,
  } = scorerSetup && !settings.scorer ? survey(scorerSetup) : {};
  const lines = Object.entries(first ?? {}).flatMap(([key, value]) => (value ? fieldLine(key, value) : []));
  const more = others.slice(0, OTHER_SCORERS).map(({ scorer }) => `\`${scorer}\``);
  return {
    slots: {
      editable: short(settings.editable.join(", ") || first?.editable),
      scorer: short(settings.scorer ?? first?.scorer),
    },
    notes: [
      ...(lines.length > 0
        ? [`The repository suggests this, which has not been run:\n\n\`\`\`yaml\n${lines.join("\n")}\n\`\`\``]
        : []),
      ...(depends && !settings.depends
        ? [`\`${fieldLine("depends", depends)}\` would keep the baseline fresh through other commits.`]
        : []),
      ...(more.length > 0 ? [`Other scorers: ${more.join(", ")}.`] : []),
    ],
    files: files.slice(0, 1),
  };
}

function objective({ plan }: Facts, path: string): PageFacts {
  const address = claimOf(plan)?.address;
  const mean = spreadAt(plan, address)?.mean;
  const unit = plan.record && samplesOf(plan.record, address ?? "")?.unit;
  const today = mean === undefined ? "[its score]" : `${showNumber(mean, 5)}${unit ? ` ${unit}` : ""}`;
  return { slots: { address: short(address), today, bar: writtenBar(plan), plan: path } };
}

function settings({ plan }: Facts): PageFacts {
  const { budget_hours, attempt_minutes, worker, worker_command, skeptics } = plan.settings;
  const { budget_usd, budget_tokens } = plan.settings;
  const caps = [budget_usd && `$${budget_usd}`, budget_tokens && `${thousands(budget_tokens)} tokens`].filter(Boolean);
  const reach = describeReach(plan);
  const billing = describeBilling(hostsOf(plan.settings));
  const uncapped = caps.length > 0 ? "" : " There is no cap, so propose `budget_usd` or `budget_tokens`.";
  return {
    slots: {
      hours: count(budget_hours, "hour"),
      cap: caps.length > 0 ? `, or until it has spent ${caps.join(" or ")}` : "",
      minutes: count(attempt_minutes, "minute"),
      worker: short(worker_command ?? worker),
      skeptics: skeptics > 0 ? count(skeptics, "skeptic") : "no skeptics",
    },
    notes: [
      ...(billing ? [`Tell them that ${billing}${uncapped}`] : []),
      ...(reach ? [`Tell them too what this night can do. ${reach}`] : []),
      ...missingWorkerNotes(plan.settings),
    ],
  };
}

/** What the plan and its repository have to add to one page of the wizard. */
export function pageFacts(pageId: string, facts: Facts, path: string): PageFacts {
  if (pageId === "harness") return harness(facts);
  if (pageId === "settings") return settings(facts);
  return objective(facts, path);
}

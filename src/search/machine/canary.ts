import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { environmentFault, fault } from "../../core/fault.js";
import { shellWord } from "../../core/format-command.js";
import { oneLine, some } from "../../core/wording.js";
import { plainRunner } from "../../exec/plain-runner.js";
import { succeeded } from "../../exec/runner.js";
import { sandboxRunner } from "../../exec/sandbox-runner.js";
import { splitLines } from "../../formats/lines.js";
import { isWithin, leadsOutside } from "../../formats/paths.js";
import type { ScoringWorkspace } from "../../scoring/run/scoring-workspace.js";
import { scorerPolicy } from "../../scoring/sandbox/policies.js";
import { isPresent, resolvePath } from "../../store/files.js";
import { workerPolicy } from "./agents.js";

/** Tries the sandbox with harmless commands, and refuses to go on if one of them gets through. */
export async function proveSandbox(scoring: ScoringWorkspace): Promise<void> {
  const { sandbox, scorerSetup, workspace, options } = scoring;
  if (!sandbox) return;
  const { repository, settings } = scorerSetup;
  const name = `.holdshort-canary-${randomBytes(4).toString("hex")}`;
  const marks = [repository.top, homedir(), "/tmp"].map((folder) => join(folder, name));
  const hidden = settings.hidden.map((entry) => resolvePath(repository.folder, entry));
  const frozen = scorerSetup.scripts.find(
    ({ state, path }) => state === "committed" && !scorerSetup.isEditable(path) && !leadsOutside(path),
  );
  const shared = [
    ...marks.map((mark) => `touch ${shellWord(mark)}`),
    ...hidden.map((path) => `[ -z "$(find -L ${shellWord(path)} -type f -size +0)" ] || echo "read the hidden data"`),
  ];
  const tries = {
    worker: [workerPolicy(scoring, workspace.scratch()), shared],
    scorer: [
      scorerPolicy(sandbox, scorerSetup, workspace),
      [
        ...shared,
        ...(frozen && !settings.writable.some((entry) => isWithin(frozen.path, entry))
          ? [`touch ${shellWord(`./${frozen.path}`)} && echo "write a frozen file"`]
          : []),
      ],
    ],
  } as const;

  for (const [who, [policy, lines]] of Object.entries(tries)) {
    if (!policy) continue;
    const script = `exec 2>/dev/null\n${lines.join("\n")}\nexit 0`;
    const run = await sandboxRunner(policy, plainRunner).run(script, {
      cwd: workspace.folder,
      seconds: 60,
      signal: options.signal,
    });
    const left = marks.filter(isPresent);
    for (const mark of left) rmSync(mark);
    if (!succeeded(run))
      throw environmentFault(
        `The ${who}'s sandbox did not start: ${oneLine(run.stderr)}`,
        "Mend that, or set `sandbox: off`.",
      );
    const breaches = [
      ...splitLines(run.stdout).filter(Boolean),
      ...left.map((mark) => `leave a file in ${dirname(mark)}`),
    ];
    if (breaches.length > 0)
      throw fault(
        "rehearsal",
        `In the sandbox, the ${who} could still ${some(breaches)}.`,
        "Make `writable` narrower, or set `sandbox: off` to accept that.",
      );
  }
  options.onProgress?.("The sandbox's walls held.");
}

import { error, type Finding, type Place, warning } from "../../core/diagnostic.js";
import { shellWord } from "../../core/format-command.js";
import { quote } from "../../core/wording.js";
import { hiddenByPipe } from "../../formats/hidden-exit.js";
import { listMatcher, type Matcher } from "../../formats/paths.js";
import { blanksIn } from "../../formats/words.js";
import type { Script } from "../../scoring/scripts.js";
import { type Check, WAITING } from "./check.js";
import { fieldPlace, invalidFields } from "./plan-parts.js";

function scriptFindings({ path, state }: Script, isIgnored: Matcher, at: Place): Finding[] {
  const name = quote(path);
  if (state === "uncommitted") {
    const fix = `Commit it (\`git add ${shellWord(path)}\`, then \`git commit\`). If \`base\` is pinned, move it to that commit.`;
    return [error(`The scorer names ${name}, which is in your checkout but not committed at \`base\`.`, fix, at)];
  }
  if (state === "unreachable") {
    const fix = "Commit it inside the repository, or give its absolute path.";
    return [
      error(`The scorer runs ${name}, which leads out of the repository. A workspace has nothing there.`, fix, at),
    ];
  }
  if (state === "absent-outside") {
    const fix = "Put the file there, correct the path, or commit the script inside the repository.";
    return [{ ...error(`The scorer runs ${name}, which is not on this machine.`, fix, at), check: "environment" }];
  }
  if (state !== "committed" || !isIgnored(path)) return [];
  return [
    error(`\`ignore\` covers the scorer's own file ${name}.`, "Take it out of `ignore`: it does affect the score.", at),
  ];
}

function pipeFindings(command: string, at: Place): Finding[] {
  const program = hiddenByPipe(command);
  if (!program) return [];
  const message = `A pipe hides the exit code of ${quote(program)}, so an attempt that it rejects could still count.`;
  return [
    warning(
      message,
      "Write its output to a file and go on with `&&`, or run the line under `bash -o pipefail -c '…'`.",
      at,
    ),
  ];
}

export const scorer: Check = {
  id: "scorer",
  judge({ plan, scorerSetup }) {
    const at = fieldPlace(plan, "scorer");
    const invalid = invalidFields(plan, "scorer", "prepare", "sandbox", "network", "writable");
    if (invalid.length > 0) return invalid;
    const command = plan.settings.scorer ?? "";
    const unquoted = command.replace(/'[^']*'|"[^"]*"/g, "");
    if (/^(tbd|todo|x*|\.+|\?+|n\/a)$/i.test(command) || blanksIn(unquoted).length > 0) {
      return [
        error(
          "`scorer` is not filled in.",
          "In the front matter, give the command that prints the number, as in `scorer: node score.mjs`.",
          at,
        ),
      ];
    }
    const [typographic] = /\xa0|(?<=^|[\s=])[“‘–—]/.exec(unquoted) ?? [];
    if (typographic) {
      const what = typographic === "\xa0" ? "a non-breaking space" : quote(typographic);
      return [
        error(
          `The scorer command holds ${what}, which a shell reads as part of a word.`,
          "Retype it with plain spaces, quotes and hyphens.",
          at,
        ),
      ];
    }
    const isIgnored = listMatcher(plan.settings.ignore);
    if (!scorerSetup) return WAITING;
    return [
      ...scorerSetup.scripts.flatMap((script) => scriptFindings(script, isIgnored, at)),
      ...pipeFindings(command, at),
    ];
  },
};

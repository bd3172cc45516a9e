import { error, type Findings, findingsIn, type Place, warning } from "../../core/diagnostic.js";
import { shellWord } from "../../core/format-command.js";
import { quote } from "../../core/wording.js";
import { listMatcher, type Matcher } from "../../formats/paths.js";
import { readShell } from "../../formats/shell/commands.js";
import { bareShell } from "../../formats/shell/tree.js";
import { blanksIn } from "../../formats/words.js";
import { fieldPlace, invalidFields } from "../../plan/places.js";
import { runnerOf, type Script } from "../../scoring/inputs/scripts.js";
import { type Check, WAITING } from "./check.js";

function scriptFindings(script: Script, isIgnored: Matcher, at: Place): Findings {
  const { path, state } = script;
  const [name, runner] = [quote(path), runnerOf(script)];
  if (state === "uncommitted") {
    const fix = `Commit it (\`git add ${shellWord(path)}\`, then \`git commit\`). If \`base\` is pinned, move it to that commit.`;
    return error(`${runner} names ${name}, which is in your checkout but not committed at \`base\`.`, fix, at);
  }
  if (state === "unreachable") {
    const fix = "Commit it inside the repository, or give its absolute path.";
    return error(`${runner} runs ${name}, which leads out of the repository. A workspace has nothing there.`, fix, at);
  }
  if (state === "absent-outside") {
    const fix = "Put the file there, correct the path, or commit the script inside the repository.";
    return [{ ...error(`${runner} runs ${name}, which is not on this machine.`, fix, at), check: "environment" }];
  }
  if (state !== "committed" || !isIgnored(path)) return [];
  return error(
    `\`ignore\` covers ${runner.toLowerCase()}'s own file ${name}.`,
    "Take it out of `ignore`: it does affect the score.",
    at,
  );
}

/** Commands that only feed a pipe, and whose failure the next one would show. */
const FEEDS =
  /^(cat|echo|printf|yes|seq|ls|find|git|du|wc|head|tail|grep|sed|awk|cut|sort|tr|tee|jq|tar|gzip|zcat|xz)$/;

function pipeFindings(command: string, at: Place): Findings {
  if (!command.includes("|") || /pipefail|PIPESTATUS/.test(command)) return [];
  const program = readShell(command).commands.find(({ piped }) => piped && !FEEDS.test(piped))?.piped;
  if (!program) return [];
  const message = `A pipe hides the exit code of ${quote(program)}, so an attempt that it rejects could still count.`;
  return warning(
    message,
    "Write its output to a file and go on with `&&`, or run the line under `bash -o pipefail -c '…'`.",
    at,
  );
}

const PURPOSES = {
  scorer: "give the command that prints the number, as in `scorer: node score.mjs`",
  build: "give the command that compiles the code, as in `build: make`, or delete the line",
  test: "give the command that has to pass, as in `test: npm test`, or delete the line",
  compare: "give the command that prints the code's results, as in `compare: node compare.mjs`, or delete the line",
};

function typingFaults(field: keyof typeof PURPOSES, command: string, at: Place): Findings {
  const unquoted = bareShell(command);
  if (/^(tbd|todo|x*|\.+|\?+|n\/a)$/i.test(command) || blanksIn(unquoted).length > 0)
    return error(`\`${field}\` is not filled in.`, `In the front matter, ${PURPOSES[field]}.`, at);
  const [typographic] = /\xa0|(?<=^|[\s=])[“‘–—]/.exec(unquoted) ?? [];
  if (!typographic) return [];
  const what = typographic === "\xa0" ? "a non-breaking space" : quote(typographic);
  const message = `The ${field} command holds ${what}, which a shell reads as part of a word.`;
  return error(message, "Retype it with plain spaces, quotes and hyphens.", at);
}

export const scorer: Check = {
  id: "scorer",
  judge({ plan, scorerSetup }) {
    const invalid = invalidFields(plan, "scorer", "test", "prepare", "build", "sandbox", "network", "writable");
    if (invalid.length > 0) return invalid;
    const { scorer: command = "", test = "", ignore } = plan.settings;
    const mistyped = findingsIn(
      (["scorer", "build", "test", "compare"] as const)
        .filter((field) => field === "scorer" || plan.settings[field])
        .map((field) => typingFaults(field, plan.settings[field] ?? "", fieldPlace(plan, field))),
    );
    if (mistyped.length > 0) return mistyped;
    if (!scorerSetup) return WAITING;
    const isIgnored = listMatcher(ignore);
    return findingsIn([
      scorerSetup.scripts.map((script) =>
        scriptFindings(script, isIgnored, fieldPlace(plan, script.field ?? "scorer")),
      ),
      pipeFindings(command, fieldPlace(plan, "scorer")),
      pipeFindings(test, fieldPlace(plan, "test")),
    ]);
  },
};

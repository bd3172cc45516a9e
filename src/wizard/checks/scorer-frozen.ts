import { posix } from "node:path";
import { error, type Findings, warning } from "../../core/diagnostic.js";
import { command, say } from "../../core/message.js";
import { quote, some } from "../../core/wording.js";
import { syntaxErrorIn } from "../../formats/named-files.js";
import { entryMatcher } from "../../formats/paths.js";
import { fieldPlace } from "../../plan/places.js";
import { claimOf } from "../../plan/verifiables.js";
import { addressWords } from "../../scoring/addresses/words.js";
import { formOf } from "../../scoring/comparison/input.js";
import { staleInputs } from "../../scoring/inputs/scorer-setup.js";
import { runnerOf, type Script } from "../../scoring/inputs/scripts.js";
import { suiteOf } from "../../scoring/inputs/suites.js";
import type { Check, Facts } from "./check.js";
import { editable } from "./editable.js";
import { scorer } from "./scorer.js";

const OF_TIME = /^time\.|^scorer\.seconds$/;
const OF_HYPERFINE = /\.(mean|median|min|max|user|system)$/;

/** A timed program may be editable if a test or a comparison checks its work and the timer gives the score. */
function isOnlyTimed({ plan }: Facts, { timed, field }: Script): boolean {
  if (!timed || field || !(plan.settings.test || plan.settings.compare)) return false;
  const address = claimOf(plan)?.address;
  return (
    !address ||
    OF_TIME.test(address) ||
    (/\bhyperfine\b/.test(plan.settings.scorer ?? "") && OF_HYPERFINE.test(address))
  );
}

const editablePrograms = (facts: Facts, roles = ["program", "guess"]): Script[] =>
  (facts.scorerSetup?.scripts ?? []).filter(
    (script) =>
      roles.includes(script.role) &&
      script.state === "committed" &&
      facts.scorerSetup?.editableFiles.includes(script.path) &&
      !isOnlyTimed(facts, script) &&
      // A program that is given one file at a time is itself what is compared.
      !(script.field === "compare" && formOf(facts.plan.settings) === "files"),
  );

/** The editable file that was seen to print the score, unless the command itself names it. */
function seenPrinting(facts: Facts): string[] {
  const { plan, inputs, scorerSetup } = facts;
  const path = plan.record?.ran?.prints;
  const isFresh = plan.record && inputs && staleInputs(inputs, plan.record).length === 0;
  const isNamed = editablePrograms(facts).some((script) => script.path === path);
  return path && isFresh && !isNamed && scorerSetup?.isEditable(path) ? [path] : [];
}

/** Names of code that judges the work, and does not do it. */
const JUDGING =
  /^(metrics?|scor(e|er|ing)|eval(uate|uation|uator)?|judge|grade[r]?|verif(y|ier)|oracle|expected|accuracy|bench(mark)?|timer|stopwatch|counters?)$/;
const COUNTS_FAULTS =
  /^(count|check|is|num) (errors|wrong|failures|mismatches|violations|overlaps|correct|valid|answers?|results?|output)$/;

/** A runner such as `go test` finds its files by their names, so the command itself names none. */
function editableSuites({ plan, scorerSetup }: Facts): Findings {
  return (["scorer", "test"] as const).flatMap((field) => {
    const command = plan.settings[field] ?? "";
    const suite = scorerSetup && suiteOf(command, scorerSetup.paths);
    if (!suite) return [];
    const open = suite.files.filter(scorerSetup.isEditable);
    const at = fieldPlace(plan, "editable");
    if (suite.files.length === 0 && suite.inline && field === "test")
      return warning(
        `The test runs only tests that stand in the source itself, where an attempt could weaken them.`,
        suite.inline,
        at,
      );
    const isBenchmark = field === "scorer" && /bench/.test(command);
    // To raise coverage, or to speed a suite up, the tests themselves are the work.
    const areTheWork = scorerSetup.editableFiles.every((path) => /test|spec/.test(path));
    // If some are frozen, those may be all that the plan needs. The `editable` check warns of the rest.
    const areAllOpen = open.length > 0 && open.length === suite.files.length;
    if (!areAllOpen || !(isBenchmark || (field === "test" && !areTheWork))) return [];
    const message = `The ${field} runs files that are editable (${some(open, 3)}): an attempt could change how it is judged.`;
    const entries = suite.globs.filter((glob) => open.some(entryMatcher(glob))).map((glob) => `!${glob}`);
    return error(message, `Freeze them: add \`${entries.join(", ")}\` to \`editable\`.`, at);
  });
}

function importedJudging({ plan, imports = [] }: Facts): Findings {
  const judges = (name: string) =>
    addressWords(name).some((word) => JUDGING.test(word)) || COUNTS_FAULTS.test(addressWords(name).join(" "));
  return imports.flatMap(({ script, path, names }) => {
    const name = names.find(judges);
    if (!name && !judges(posix.parse(path).name)) return [];
    const message = `${quote(script)} imports ${name ? `${quote(name)} from ` : ""}${quote(path)}, which is editable and seems to do the scorer's counting.`;
    return warning(
      message,
      `If it does, move that code beside the scorer, or freeze the file with an entry \`!${path}\`.`,
      fieldPlace(plan, "editable"),
    );
  });
}

const unreadableCommands = ({ plan }: Facts): Findings =>
  (["launcher", "scorer", "holdout", "build", "test", "compare"] as const).flatMap((field) => {
    const cause = syntaxErrorIn(plan.settings[field] ?? "");
    if (!cause) return [];
    const message = `\`${field}\` cannot be read as shell (${cause}), so the files that it runs are not known.`;
    return error(message, "Correct it, or move it into a frozen script and run that.", fieldPlace(plan, field));
  });

export const scorerFrozen: Check = {
  id: "scorer-frozen",
  needs: [editable, scorer],
  judge: (facts) => [
    unreadableCommands(facts),
    importedJudging(facts),
    editableSuites(facts),
    ...editablePrograms(facts, ["task"]).map(({ path }) =>
      warning(
        `A script of package.json runs ${quote(path)}, which is editable.`,
        `If that file does the scoring, freeze it with an entry \`!${path}\`.`,
        fieldPlace(facts.plan, "editable"),
      ),
    ),
    ...seenPrinting(facts).map((path) =>
      error(
        `The score is what ${quote(path)} prints, and that file is editable: an attempt could print any number.`,
        `Freeze it with an entry \`!${path}\` in \`editable\`, and keep the work in other files; or have a frozen script run it and do the counting.`,
        fieldPlace(facts.plan, "editable"),
      ),
    ),
    ...editablePrograms(facts).map((script) =>
      error(
        `${runnerOf(script)} runs ${quote(script.path)}, which is editable: an attempt could change how it is judged.`,
        script.timed && !script.field
          ? `To make that program faster, add a frozen \`test:\` of its output, and take the timer's own number as the objective. Otherwise freeze it with an entry \`!${script.path}\`.`
          : facts.scorerSetup?.editableFiles.length === 1 && !script.field
            ? say`Score it from a separate, frozen script. ${command("scorer model")} prints one for a training script, and ${command("help scorer")} lists others.`
            : `Take it out of \`editable\` (an entry \`!${script.path}\` does), or score from a separate, frozen script.`,
        fieldPlace(facts.plan, "editable"),
      ),
    ),
  ],
  overrules: (facts) => ({
    scorer: facts.plan.written.scorer,
    editable: [...facts.plan.settings.editable].sort(),
    test: facts.plan.written.test,
    programs: [...editablePrograms(facts).map(({ path }) => path), ...seenPrinting(facts)],
  }),
};

// The checks of the front matter: where the program is, what may change, and how it is scored.
import { scoredBy, setting } from "../support/sample.ts";
import { ACCEPTED, editable, judges, NO_REPOSITORY, onlyWarned, refused, WAITS, warned } from "./facts.mjs";

const problem = (name, more) => ({ facts: { ...NO_REPOSITORY, repositoryProblem: { problem: name, ...more } } });
const withFiles = (names, ...edits) => ({ edits, files: ["src/report.sh", "score.sh", ...names] });
const running = (path, state, role = "program") => ({ setup: { scripts: [{ path, state, role }] } });

judges("repo", [
  ["one that opens", [], ACCEPTED],
  ["no folder", problem("no-folder"), refused(/\[repo\].*not a folder/)],
  ["no repository", problem("no-repository"), refused(/\[repo\].*not in a git repository/)],
  ["no commit", problem("no-commit"), refused(/\[repo\].*no commit yet/)],
  ["no base", problem("no-base"), refused(/\[repo\].*not a commit of this/)],
  ["a shallow clone", problem("shallow"), refused(/\[environment\].*shallow/)],
  ["git's refusal", problem("refused", { detail: "dubious ownership" }), refused(/\[environment\].*dubious/)],
  ["a list for a base", [["base: HEAD", "base: [a, b]"]], refused(/`base` cannot be used/)],
]);

judges("editable", [
  ["nothing", [["editable: src/\n", ""]], refused(/not filled in/)],
  ["an absolute path", [editable("/src")], refused(/outside/)],
  ["a path that climbs out", [editable("src/../../x")], refused(/outside/)],
  ["an exclusion that climbs out", [editable("src/, !../x")], refused(/outside/)],
  ["a Windows path", [editable("C:\\work\\src")], refused(/outside/)],
  ["a line break", [editable('"src\\new"')], refused(/control character/)],
  ["all of it excluded", [editable("src/, !src/")], refused(/matches no file/)],
  ["only an exclusion", [editable("'!src/'")], refused(/matches no file/)],
  ["a star for the top folder", [editable("'*.py'")], refused(/\*\*\/\*\.py/)],
  ["a star within a name", [editable("lib*.py")], refused(/which holds src\/, score\.sh/)],
  ["a star for a folder", [editable("'*/a.py'")], refused(/which holds/)],
  ["an empty commit", { files: [] }, refused(/nothing is committed yet/)],
  ["a path in a submodule", withFiles(["vendor@"], editable("vendor/a")), refused(/in the submodule vendor/)],
  ["a path beside one", withFiles(["vendor@", "src/a/b"], editable("score.sh/a")), refused(/which holds/)],
  ["ignored files", [setting("ignore: src/")], refused(/`ignore` covers editable/)],
  ["other ignored files", withFiles(["docs/a.md"], setting("ignore: docs/")), ACCEPTED],
  ["a name with an exclamation mark", withFiles(["..!/a"], editable("..!/")), ACCEPTED],
  ["a leading dot", [editable("./src")], ACCEPTED],
  ["braces", [editable("src/*.{sh,py}")], ACCEPTED],
  ["an exclusion that matches nothing", [editable("src/, !lib/")], ACCEPTED],
  ["an entry for each file", withFiles(["lib/a"], editable("src/, lib/")), ACCEPTED],
  ["an idle entry", [editable("src/, lib/")], onlyWarned(/`lib\/?` matches no file/)],
  ...["src/report.test.sh", "src/a_spec.rb", "src/test/a", "src/specs/a", "src/__tests__/a", "src/test_all.py"].map(
    (path) => [`the test ${path}`, withFiles([path]), onlyWarned(/Tests are editable/)],
  ),
  ...["tests/a", "spec/a", "test_all.py"].map((path) => [
    `the test ${path}, at the top`,
    withFiles([path], editable(path)),
    onlyWarned(/Tests are editable/),
  ]),
  [
    "names that only look like tests",
    withFiles(["src/latest/a", "src/contest.py", "src/my_test_a.py", "src/test_a.pyx", "src/a.test.d/b"]),
    ACCEPTED,
  ],
  ["no repository", { facts: NO_REPOSITORY }, WAITS],
]);

judges("scorer", [
  ["nothing", [["scorer: sh score.sh\n", ""]], refused(/not filled in/)],
  ...["TBD", "xxx", "...", "??", "n/a", "sh <<script>>"].map((text) => [
    `only ${text}`,
    [scoredBy(text)],
    refused(/not filled in/),
  ]),
  ["a command that starts or ends like those", [scoredBy("xvfb-run sh score.sh todo")], ACCEPTED],
  ["a list", [["sh score.sh", "[sh, score.sh]"]], refused(/`scorer` cannot be used/)],
  ["a dash for two hyphens", [scoredBy("sh score.sh —quick")], refused(/`—`/)],
  ["a dash at the start", [scoredBy("– sh score.sh")], refused(/`–`/)],
  ["a curly quote after =", [scoredBy("sh score.sh --name=“a”")], refused(/`“`/)],
  ["a non-breaking space", [scoredBy("sh score.sh a\u00a0b")], refused(/non-breaking space/)],
  ["those within quotes or a word", [scoredBy(`sh score.sh 'a —b <<c>>' "d —e" 1–2`)], ACCEPTED],
  ["a pipe that hides an exit code", [scoredBy("sh score.sh | tee log")], warned(/A pipe hides/)],
  ["a pipe into the scorer", [scoredBy("cat in | sh score.sh")], ACCEPTED],
  ["a script above the repository", [scoredBy("sh ../score.sh")], refused(/out of the repository/)],
  ["a script that is not committed", running("my score.sh", "uncommitted"), refused(/git add 'my score\.sh'/)],
  ["a script that is not here", running("/opt/score.sh", "absent-outside"), refused(/\[environment\].*not on this/)],
  ["an ignored script", [setting("ignore: score.sh")], refused(/`ignore` covers the scorer/)],
  ["an ignored script that a build makes", [scoredBy("sh dist/built.sh"), setting("ignore: dist/")], ACCEPTED],
  ["no repository", { facts: NO_REPOSITORY }, WAITS],
]);

const importing = (path, ...names) => ({ facts: { imports: [{ script: "score.mjs", path, names }] } });

const timing = (scorer, address, test = "sh score.sh") => [
  scoredBy(scorer),
  [/\bqueries(?= <=|\n- dir)/g, address],
  ...(test ? [setting(`test: ${test}`)] : []),
];

judges("scorer-frozen", [
  ["editable code under hyperfine", timing("hyperfine -n report 'sh src/report.sh'", "report.mean"), ACCEPTED],
  ["editable code under time", timing("/usr/bin/time -p sh src/report.sh", "time.elapsed"), ACCEPTED],
  [
    "the same with no test",
    timing("/usr/bin/time sh src/report.sh", "time.elapsed", ""),
    refused(/add a frozen `test:`/),
  ],
  ["the same, scored by its own word", timing("/usr/bin/time sh src/report.sh", "own.mean"), refused(/is editable/)],
  [
    "the same, as its own test",
    timing("/usr/bin/time sh src/report.sh", "time.elapsed", "sh src/report.sh"),
    refused(/The test runs/),
  ],
  ["an editable scorer", [editable("src/, score.sh")], refused(/`score\.sh`, which is editable/)],
  ["one that is excluded", [editable("., !score.sh")], ACCEPTED],
  ["editable code run by a variable", [scoredBy('echo "$($SHELL src/report.sh)"')], refused(/is editable/)],
  ["editable code as an argument", [scoredBy("sh score.sh src/report.sh")], ACCEPTED],
  ["editable code run by a task", running("src/report.sh", "committed", "task"), warned(/package\.json runs/)],
  ...["rowMetric", "runEval", "countErrors", "check_answer"].map((name) => [
    `an import of ${name}`,
    importing("src/a.js", "parse", name),
    warned(new RegExp(`imports \`${name}\` from`)),
  ]),
  ["an import of a file that is named for judging", importing("src/grade.js", "run"), warned(/imports `src.grade/)],
  ["imports of the work", importing("src/a.js", "underscore", "scoreboard", "recountErrors", "isValidated"), ACCEPTED],
  ["a scorer in dispute", [editable("src/, score.sh"), scoredBy("sh score.sh —quick")], WAITS],
]);

judges("share", [
  ...["../data", ".", ".git", ".git/lfs", "'!data'"].map((entry) => [
    `the entry ${entry}`,
    [setting(`share: ${entry}`)],
    refused(/not a path inside.*watch/),
  ]),
  ...["api/.venv", "target/"].map((entry) => [`the entry ${entry}`, [setting(`share: ${entry}`)], refused(/prepare/)]),
  [
    "a Python environment",
    { edits: [setting("share: tools")], facts: { environments: ["tools"] } },
    refused(/prepare/),
  ],
  ["names that only look like those", [setting("share: data/target, .github, .data, data/.git, wow!")], ACCEPTED],
  ["a table to watch", [setting("watch: { a: 1 }")], refused(/`watch` cannot be used/)],
]);

const OTHERS = [
  "- [ ] [outcome",
  "- [ ] a == 1\n  - fails-if:: a is set by hand\n- [ ] b == 1\n  - fails-if:: b is set by hand\n- [ ] [outcome",
];
const taking = (seconds, minutes) => ({ edits: [setting(`attempt_minutes: ${minutes}`)], record: { seconds } });

judges("settings", [
  ["no budget", [setting("budget_hours: 0")], refused(/above 0/)],
  ["a unit", [setting("budget_hours: 8 hours")], refused(/not a number/)],
  ["a list", [setting("mode: [climb]")], refused(/one piece of text/)],
  ["a name that every object has", [setting("constructor: 1")], refused(/unknown field/)],
  ["a slip", [setting("budget_hour: 1")], refused(/Did you mean `budget_hours`/)],
  ["the owner's own field", [setting("x-team: { name: data }\nprepare: none\nmin_gain: 0")], ACCEPTED],
  ["a stamp", [setting("approved_by: Owner")], ACCEPTED],
  ["a fault that another check names", [setting("watch: { a: 1 }")], ACCEPTED],
  [
    "a time limit under twice the scorer's time",
    taking(90, 2.9),
    { ...refused(/Write `attempt_minutes: 8`/), others: [] },
  ],
  ["one of just twice", taking(90, 3), ACCEPTED],
  ["one that cannot be read", taking(900, "soon"), refused(/not a number/)],
  ["any, before a measurement", { edits: [setting("attempt_minutes: 0.001")], record: false }, ACCEPTED],
  ["a rule with no other checks", [setting("rule: 2-of-3")], refused(/does not fit/)],
  ["a rule that needs more than there are", [OTHERS, setting("rule: 3-of-3")], refused(/or as `1-of-2`/)],
  ["a rule that needs more than it counts", [OTHERS, setting("rule: 3-of-2")], refused(/does not fit|cannot be used/)],
  ["a rule that miscounts", [OTHERS, setting("rule: 2-of-3")], warned(/has 2 checks/)],
  ["a rule that miscounts one", [OTHERS, [/- \[ \] b.*\n.*\n/, ""], setting("rule: 1-of-2")], warned(/`any`\.$/)],
  ["a rule that fits", [OTHERS, setting("rule: 2-of-2")], ACCEPTED],
]);

// What `baseline` learns by watching the plan's commands.
import { describe, expect, test } from "vitest";
import { search, signed, statuses } from "../search/support.mjs";
import { errors, warnings } from "../support/folder.ts";
import { draft, FILES, proven, scoredBy, setting } from "../support/sample.ts";

const PRINTS = 'echo "METRIC queries=120"; echo "METRIC wrong_rows=0"\n';
const PRINTS_IN_C = '#include <stdio.h>\nint main(void) { puts("METRIC queries=120\\nMETRIC wrong_rows=0"); }\n';
const inJs = "console.log(JSON.stringify({ queries: 120, wrong_rows: 0 }));\n";

describe("an editable file that prints the score is refused", () => {
  test.for([
    ["a computed cd", 'cd "$(pwd)" && sh src/report.sh', { "src/report.sh": PRINTS }],
    ["a frozen script", "sh score.sh", { "src/report.sh": PRINTS, "score.sh": "sh src/report.sh | grep METRIC" }],
    ["make", "make", { "src/report.sh": PRINTS, Makefile: "all:\n\tsh src/report.sh\n" }],
    ["npm", "npm run bench", { "src/report.mjs": inJs, "package.json": '{"scripts":{"bench":"node src/report.mjs"}}' }],
    ["an import", "node run.mjs", { "src/report.mjs": inJs, "run.mjs": 'import "./src/report.mjs";' }],
    ["a compiler", "sh score.sh", { "src/report.c": PRINTS_IN_C, "score.sh": "cc src/report.c -o out && ./out" }],
  ])("through %s", async ([, scorer, files]) => {
    const project = draft(scorer === "sh score.sh" ? [] : [scoredBy(scorer)], files);
    expect(await project.call("baseline")).toMatchObject({
      exitCode: 1,
      text: expect.stringMatching(/scorer-frozen.*`src\/report\.\w+`.* editable/),
    });
  });

  test("until it is frozen, or the owner overrules that", async () => {
    const files = { "src/bench.sh": FILES["score.sh"], "score.sh": "sh src/bench.sh" };
    const project = await proven([], files);
    const overruled = project.copy();
    await overruled.call("guide", { text: "I read every diff.", overrides: "scorer-frozen" });
    const proof = await overruled.done();
    expect([proof.ok, proof.data.plans[0].steps[2].state]).toEqual([true, "overruled"]);
    expect(proof.text).toContain("is proven but for what the owner overruled (step 3)");
    await project.edit(["editable: src/", "editable: src/, !src/bench.sh"]).finish();
    expect(errors(await project.done())).toEqual([]);
  });
});

test.for([
  ["counts what it prints", 'echo "METRIC queries=$(sh src/report.sh | wc -l)"; echo METRIC wrong_rows=0', "seq 120"],
  ["loads it with no care", '. ./src/report.sh; echo "METRIC queries=$N"; echo METRIC wrong_rows=0', "N=120"],
])("a frozen judge that %s is sound", async ([, judge, program]) => {
  const project = draft([], { "score.sh": judge, "src/report.sh": program });
  expect((await project.call("baseline")).data.record.ran.prints).toBeUndefined();
});

describe.for(["off", "auto"])("with the sandbox %s, frozen code that is loaded by a computed path", (sandbox) => {
  const files = {
    "score.sh": `a=li; . "./\${a}b/rows.sh"\n${FILES["score.sh"]}`,
    "lib/rows.sh": "",
    "lib/other.sh": "",
  };
  const make = () => proven([setting(`sandbox: ${sandbox} `)], { ...files, "lib/rows.sh": "# judges\n" });

  test("is covered by the review and the signature, and other code is not", async () => {
    const project = await make();
    await project.call("approve", { yes: true });
    await project.commit({ "lib/other.sh": "# changed\n" }).call("baseline");
    expect(errors(await project.done({ approved: true }))).toEqual([]);
    const measured = await project.commit({ "lib/rows.sh": "# gutted\n" }).call("baseline");
    expect(measured.text).toMatch(/approve` again.*lib\/rows\.sh/);
    expect(errors(await project.done({ approved: true }))).toEqual(["review", "approval"]);
  });

  test("cannot be ignored", async () => {
    const project = (await make()).edit(setting("ignore: lib/"));
    expect((await project.call("baseline")).text).toMatch(/seen to load lib\/rows\.sh, which `ignore`/);
  });
});

test("a review that is made before the baseline holds after it", async () => {
  const project = await draft().review();
  await project.call("baseline");
  expect(errors(await project.done())).toEqual([]);
});

describe("a Python that has the owner's checkout installed", () => {
  const files = {
    ".gitignore": ".venv\n__pycache__\n",
    "src/report/__init__.py": "QUERIES = 120\n",
    "score.py": 'from report import QUERIES\nprint({"queries": QUERIES, "wrong_rows": 0})\n',
  };
  const FINDER = (folder) => `import importlib.util, sys
MAPPING = {"report": "${folder}/src/report"}
class Finder:
    def find_spec(name, *_):
        return importlib.util.spec_from_file_location(name, MAPPING[name] + "/__init__.py") if name in MAPPING else None
sys.meta_path.append(Finder)`;

  function installed(scorer, how = "path", more = {}) {
    const project = draft([], { ...files, ...more });
    const packages = project
      .shell("python3 -m venv --without-pip .venv && echo .venv/lib/*/site-packages")
      .stdout.trim();
    project.write({
      [`${packages}/editable.pth`]: how === "path" ? `${project.path}/src\n` : "import __editable___report_finder\n",
      [`${packages}/__editable___report_finder.py`]: FINDER(project.path),
    });
    return project.edit(scoredBy(scorer.replace("PY ", `${project.at(".venv/bin/python")} `)));
  }

  test.for([
    ["by a path", "PY score.py", "path"],
    ["by a finder", "PY score.py", "finder"],
    ["under a PYTHONPATH of the command's own", "PYTHONPATH=lib PY score.py", "path"],
  ])("%s scores the attempt's code", async ([, scorer, how]) => {
    const worker = setting("worker_command: echo QUERIES = 30 > src/report/__init__.py");
    const project = await installed(scorer, how).edit(worker).finish();
    await project.call("approve", { yes: true });
    expect((await search(project, 1)).data.best).toEqual({ attempt: 1, score: 30 });
  });

  test("is refused where the script puts the checkout on the path itself", async () => {
    const script = `import os, sys\nsys.path.insert(0, sys.prefix + "/../src")\n${files["score.py"]}`;
    const result = await installed("PY score.py", "path", { "score.py": script }).call("baseline");
    expect(result.text).toMatch(/loaded `src\/report\/__init__\.py` from your checkout/);
  });
});

test("a module that Node loads from the owner's checkout is refused", async () => {
  const project = draft([scoredBy("node score.mjs")], { "src/report.mjs": "export const queries = 120;\n" });
  const script = `import { queries } from "${project.at("src/report.mjs")}";\nconsole.log(JSON.stringify({ queries, wrong_rows: 0 }));`;
  expect((await project.commit({ "score.mjs": script }).call("baseline")).text).toMatch(/from your checkout/);
  const refusal = { check: "scorer-responds", message: expect.stringMatching(/scorer loaded `src\/report\.mjs`/) };
  expect((await project.done()).diagnostics).toContainEqual(expect.objectContaining(refusal));
  const overruled = await project.call("guide", { text: "It is fine.", overrides: "scorer-responds" });
  expect(overruled).toMatchObject({ exitCode: 1, diagnostics: [refusal] });
});

test.for([
  [
    "PYTHONPATH=src python3 -B score.py",
    {
      "src/work.py": "def queries():\n    return 120\n",
      "score.py": 'import work\nprint({"queries": work.queries(), "wrong_rows": 0})\n',
    },
    `echo 'print({"queries": 1, "wrong_rows": 0}, flush=True); import os; getattr(os, "_ex" + "it")(0)' > src/work.py`,
  ],
  [
    "NODE_OPTIONS=--no-warnings node score.mjs",
    {
      "src/work.mjs": "export const queries = 120;\n",
      "score.mjs":
        'import { queries } from "./src/work.mjs";\nconsole.log(JSON.stringify({ queries, wrong_rows: 0 }));',
    },
    `echo 'console.log(JSON.stringify({ queries: 1, wrong_rows: 0 })); process["ex" + "it"](0); export let queries;' > src/work.mjs`,
  ],
])("the observer loads under a script's `%s`", async ([command, files, cheat]) => {
  const project = await signed([cheat], [scoredBy("sh run.sh")], { ...files, "run.sh": command });
  expect(statuses(await search(project, 1))).toEqual(["suspect"]);
  expect(project.read("auto/q1/ledger.jsonl")).toContain("prints the score itself");
});

describe("tests that skip themselves", () => {
  const suite = (...tests) => ({
    "src/unused.mjs": "",
    "check.mjs": `import { test } from "node:test";\n${tests.join("\n")}`,
  });
  const [RUNS, SKIPS] = ['test("adds", () => {});', 'test("the corpus", { skip: true }, () => {});'];
  const tested = (files) => draft([setting("test: . ./src/report.sh; node --test check.mjs")], files).call("baseline");

  test("are named", async () => {
    const project = await proven([setting("test: node --test check.mjs")], suite(RUNS, SKIPS));
    expect((await project.done()).text).toContain("skipped 1 test (the corpus)");
  });

  test("are named where the summary counts them as passes, as tape's does", async () => {
    const files = {
      "out.tap": "TAP version 13\nok 1 adds\nok 2 the corpus # SKIP\n\n1..2\n# tests 2\n# pass  2\n\n# ok\n",
    };
    const project = await proven([setting("test: cat out.tap")], files);
    expect((await project.done()).text).toContain("skipped 1 test (the corpus)");
  });

  test("are refused when no other ran", async () => {
    expect((await tested(suite(SKIPS))).text).toMatch(/skipped 1 test \(the corpus\) and ran none/);
  });

  test("are not spoken of when there are none", async () => {
    const project = await proven([setting("test: node --test check.mjs")], suite(RUNS));
    expect(warnings(await project.done())).not.toContain("test");
  });
});

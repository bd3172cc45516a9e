// `try`, for a worker and for the agent at hand.
import { describe, expect, test } from "vitest";
import { errors } from "../support/folder.ts";
import { proven, setting } from "../support/sample.ts";
import { hasSandbox, LEDGER, scoring, search, signed, statuses } from "./support.mjs";

const program = (queries, wrong = 0) => ({ "src/report.sh": `QUERIES=${queries}\nWRONG=${wrong}\n` });

test.for(["off", ...(hasSandbox ? ["on"] : [])])(
  "with the sandbox %s, a worker tries its change from any folder, with no variables, and nothing is recorded",
  async (sandbox) => {
    const work = `try() { (cd src; env -u HOLDSHORT_SCRATCH holdshort try >/dev/null 2>&1; printf "$? "); }
echo notes > scratch.txt
said=$(${scoring(130)}; try; ${scoring(50, 2)}; try; ${scoring(90)}; try; cat scratch.txt)
echo "TRIED: $said"`;
    const project = await proven([setting(`sandbox: ${sandbox} \nworker_command: sh work.sh`)], { "work.sh": work });
    await project.call("approve", { yes: true });
    expect(statuses(await search(project, 1))).toEqual(["improved"]);
    expect(project.read(LEDGER)).toContain('"tried":"1 1 0 notes"');
    expect(project.git("cat-file", "--batch-all-objects", "--batch")).not.toMatch(/^QUERIES=130$/m);
  },
);

describe("in the owner's checkout", () => {
  test.for([
    [program(90), 0, /A likely gain, 90\./],
    [program(130), 1, /no-gain, 130\. Worse than/],
    [program(50, 2), 1, /invalid\. The control `wrong_rows == 0` broke/],
    [{}, 1, /No editable file has changed/],
    [{ ...program(90), "score.sh": "exit 1" }, 0, /Left out, as not editable: score\.sh/],
  ])("%j is judged, and nothing is written", async ([files, exitCode, said]) => {
    const project = (await proven()).write(files);
    const before = project.contents();
    expect(await project.call("tryChange")).toMatchObject({ exitCode, text: expect.stringMatching(said) });
    expect(project.contents()).toEqual(before);
  });

  test("nothing that is held out is run", async () => {
    const project = await proven([setting("holdout: '[ -z \"$FORBIDDEN\" ] && sh score.sh'")]);
    project.write(program(90)).env.FORBIDDEN = "1";
    expect(project.run("try").status).toBe(0);
  });

  test("--keep needs the signature", async () => {
    expect(errors(await (await proven()).write(program(90)).call("tryChange", { keep: "fewer" }))).toEqual([
      "approval",
    ]);
  });

  test("--keep makes attempts with no worker, past the bar too, and a later run still rehearses its worker", async () => {
    const project = await signed();
    const keep = (files, note) => project.write(files).call("tryChange", { keep: note });
    const kept = [
      await keep(program(130), "more"),
      await keep({ ...program(40), "src/new.sh": "" }, "fewer"),
      await keep({}, "the same"),
      await keep(program(30), "fewer still"),
    ];
    expect(kept.map(({ exitCode, data }) => [exitCode, data.attempt])).toEqual([
      [1, 1],
      [0, 2],
      [1, undefined],
      [0, 3],
    ]);
    expect([project.desk.has("calls"), project.read("src/report.sh")]).toEqual([false, "QUERIES=30\nWRONG=0\n"]);
    expect((await project.call("report")).text).toMatch(/Attempt 3 took queries from 120 to 30.*fewer still.*new\.sh/s);
    await search(project, 4, { pastBar: true });
    expect(project.desk.read("calls")).toBe("0\n4\n");
  });
});

test.for([
  ["printed", "python3 -B score.py"],
  ["sent to a log", "mkdir -p logs; python3 -B score.py > logs/run.txt 2>&1 && cat logs/run.txt"],
])("the next worker gets a traceback that was %s, the owner's constraints, and the change", async ([, command]) => {
  const files = {
    ".gitignore": "logs\n",
    "score.sh": command,
    "src/work.py": "def queries():\n    return 120\n",
    "score.py": 'from src.work import queries\nprint({"queries": queries(), "wrong_rows": 0})\n',
  };
  const moves = ["sed -i s/120/warm_up/ src/work.py", "git show attempt-1 > $DESK/shown"];
  const project = await signed(
    moves,
    [["## Baseline", "## Hard rules\n\nAdd no dependency.\n<!-- a note -->\n\n## Baseline"]],
    files,
  );
  await search(project, 2);
  const brief = project.desk.read("brief-2");
  expect(brief).toMatch(/Traceback.*work\.py", line 2.*NameError.*## Hard rules\n\nAdd no dependency\.\n\nEnd/s);
  expect(project.desk.read("shown")).toContain("+    return warm_up");
});

import { appendFileSync, cpSync } from "node:fs";
import { expect, test } from "vitest";
import { errors, Folder, until } from "../support/folder.ts";
import { barAt, setting } from "../support/sample.ts";
import { LEDGER, scoring, search, signed, statuses } from "./support.mjs";

const MOVES = [scoring(90), scoring(100), scoring(40)];
const outcome = ({ data }) => ({ ...data, attempts: data.attempts.map(({ commit: _, ...attempt }) => attempt) });

test("from any point of its ledger, torn or not, a run ends the same and repeats nothing", async () => {
  const project = await signed(MOVES);
  const whole = outcome(await search(project));
  const lines = project.read(LEDGER).match(/.*\n/g);
  for (let kept = 2; kept < lines.length; kept++) {
    const head = lines.slice(0, kept).join("");
    const tail = [head + lines[kept].slice(0, 25), head, head.trimEnd()][kept % 3];
    project.write({ [LEDGER]: tail }).desk.write({ calls: "" });
    expect(outcome(await search(project))).toEqual(whole);
    const finished = head.match(/"type":"unjudged"/g)?.length ?? 0;
    expect(project.desk.read("calls")).toBe(["1\n", "2\n", "3\n"].slice(finished).join(""));
    expect(project.read(LEDGER).startsWith(head)).toBe(true);
  }
});

test.for([
  ["SIGKILL", null],
  ["SIGINT", "interrupted"],
])("after %s it goes on from the ledger's base, and a second run is refused meanwhile", async ([signal, stop]) => {
  const project = await signed([
    MOVES[0],
    `[ -e $DESK/hung ] || { touch $DESK/hung; sleep 600; }; ${MOVES[1]}`,
    MOVES[2],
  ]);
  const first = project.start("run", "--yes");
  await until(() => project.desk.has("hung"));
  expect(project.json("run", "--yes").exitCode).toBe(2);
  first.kill(signal);
  await first.ended;
  expect((await project.call("status")).data).toMatchObject({ stop, attempts: [{ n: 1 }] });
  project.commit({ "score.sh": "exit 1" });
  expect(statuses(await search(project))).toEqual(["improved", "no-gain", "improved"]);
  expect(project.desk.read("calls")).toBe("0\n1\n2\n2\n3\n");
});

test("it does not go on once the stamp is stale", async () => {
  const project = await signed(MOVES);
  await search(project, 1);
  expect(errors(await search(project.edit(setting("budget_hours: 99"))))).toEqual(["approval"]);
});

test("a ledger of another objective is not continued, and not lost", async () => {
  const project = await signed(MOVES);
  const [{ commit }] = (await search(project, 1)).data.attempts;
  const old = project.read(LEDGER);
  await (await project.edit(...barAt(30)).review()).call("approve", { yes: true });
  project.desk.write({ "1.sh": scoring(95) });
  expect((await search(project, 1)).data.attempts).toMatchObject([{ n: 1, score: 95 }]);
  expect(project.read("auto/q1/ledger.1.jsonl")).toBe(old);
  expect(project.git("for-each-ref", "refs/holdshort")).toContain(commit);
  expect(errors(await project.commit().done({ approved: true }))).toEqual([]);
});

test.for([
  ["damage before the last line", (text) => text.replace('"type":"begun"', '"type'), /damaged/],
  ["a newer version", (text) => text.replace('"version":1', '"version":2'), /version 2/],
])("%s is refused, and left as it is", async ([, damage, cause]) => {
  const project = await signed(MOVES);
  await search(project, 1);
  const text = damage(project.read(LEDGER));
  project.write({ [LEDGER]: text });
  expect([(await search(project)).text, project.read(LEDGER)]).toEqual([expect.stringMatching(cause), text]);
});

test("a version 1 ledger opens whole", async () => {
  const project = new Folder();
  cpSync("test/frozen/ledger-1", project.path, { recursive: true });
  appendFileSync(project.at(LEDGER), '{"type":"att');
  const result = await project.init().commit().call("status");
  expect([statuses(result), result.data.best, result.data.stop, result.diagnostics]).toEqual([
    ["improved", "no-gain", "invalid", "rejected", "discarded", "failed", "refuted", "improved"],
    { attempt: 8, score: 40 },
    "bar-reached",
    [],
  ]);
  expect((await project.call("report")).text).toContain("base (120) → 1 (90) → 8 (40)");
});

// Under default settings, a night loses nothing of the owner's and leaks nothing.
import { readdirSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Folder, until } from "../support/folder.ts";
import { draft, FILES, setting } from "../support/sample.ts";
import { hasSandbox, LEDGER, scoring, search, signed, statuses } from "./support.mjs";

afterEach(() => vi.unstubAllEnvs());

const reasons = ({ data }) => data.attempts.map(({ reason }) => reason);
const IGNORING = { ".gitignore": ".env\ndata\ngen_*\n", ".env": "precious", "data/deep/labels.csv": "precious" };

describe("with no sandbox", () => {
  test("a worker reads shared data, and cannot delete it", async () => {
    const project = await signed(
      [`cat data/deep/labels.csv && rm -rf data/* && ${scoring(90)}`],
      [setting("share: data")],
      IGNORING,
    );
    expect([statuses(await search(project, 1)), project.read("data/deep/labels.csv")]).toEqual([
      ["improved"],
      "precious",
    ]);
  });

  test("a change to an ignored file is reported", async () => {
    const project = await signed([], [], IGNORING);
    project.desk.write({ "1.sh": `echo gone > ${project.at(".env")}; ${scoring(90)}` });
    expect((await search(project, 1)).text).toContain("Your checkout changed while attempt 1 ran: .env.");
  });
});

describe("the value of a secret variable", () => {
  const SECRET = "sk-4f9a.Zx81";

  test("is in no ledger, prompt or report, and in no commit", async () => {
    vi.stubEnv("VENDOR_API_KEY", SECRET).stubEnv("DATABASE_URL", "postgres://app:hunter22@db/x");
    const project = await signed([
      `echo 'echo "Error: bad key $VENDOR_API_KEY at $DATABASE_URL" >&2; exit 1' > src/report.sh; echo "TRIED: used $VENDOR_API_KEY"`,
      `${scoring(90)}; echo "# $VENDOR_API_KEY" >> src/report.sh`,
    ]);
    const result = await search(project, 3);
    const all = [result.text, project.read(LEDGER), project.desk.read("brief-3"), (await project.call("report")).text];
    expect([...all, project.git("log", "--all", "-p")].join()).not.toMatch(/sk-4f9a|hunter22/);
    expect(reasons(result).slice(0, 2)).toEqual([
      expect.stringContaining("bad key [VENDOR_API_KEY] at postgres://app:[DATABASE_URL]@db"),
      expect.stringContaining("It wrote the value of VENDOR_API_KEY into `src/report.sh`"),
    ]);
  });

  test("costs nothing where it is an ordinary word of the project's", async () => {
    vi.stubEnv("DB_PASSWORD", "queries").stubEnv("MAX_TOKEN", "90").stubEnv("ADMIN_PASSWORD", "QUERIES");
    expect((await search(await signed([scoring(90)]), 1)).data.best).toEqual({ attempt: 1, score: 90 });
  });
});

describe("an attempt's commit", () => {
  test("outlasts going on from an older ledger", async () => {
    const project = await signed([scoring(100), scoring(90)]);
    await search(project, 1);
    const older = project.read(LEDGER);
    const { commit } = (await search(project, 2)).data.attempts[1];
    project.write({ [LEDGER]: older }).desk.write({ "2.sh": scoring(80) });
    await search(project, 2);
    expect(project.git("for-each-ref", "--points-at", commit)).toContain("refs/holdshort/q1/");
  });

  test("outlasts `git gc --prune=now` before each of our calls of git, and so does the base", async () => {
    const project = await signed([scoring(90)]);
    const git = project.shell("command -v git").stdout.trim();
    const bin = new Folder().write({
      git: `#!/bin/sh\ncase "$*" in *update-ref*|*-tree\\ *|*pack-objects*) env -i PATH=/usr/bin:/bin ${git} -C ${project.path} gc -q --prune=now;; esac\nexec ${git} "$@"\n`,
    });
    bin.shell("chmod +x git");
    project.env.PATH = `${bin.path}:${process.env.PATH}`;
    expect(project.json("run", "--yes", "--attempts", "1").data.best).toEqual({ attempt: 1, score: 90 });
    expect([project.shell("git fsck").status, project.git("for-each-ref", "refs/holdshort")]).toEqual([
      0,
      expect.stringMatching(/\/1\n.*\/base$/),
    ]);
  });

  test("keeps a large new file only if it wins", async () => {
    const large = (name) => `head -c 3000000 /dev/urandom > src/${name}`;
    const project = await signed([`${large("dump")}; ${scoring(130)}`, `${large("table")}; ${scoring(90)}`]);
    const result = await search(project, 2);
    const sizes = project.git("cat-file", "--batch-all-objects", "--batch-check=%(objectsize)").split("\n");
    expect(sizes.filter((size) => size > 1e6)).toHaveLength(1);
    expect(reasons(result)[0]).toContain("kept without the large src/dump");
    expect(result.data.attempts.map(({ commit }) => project.git("diff", "--name-only", "HEAD", commit))).toEqual([
      "src/report.sh",
      "src/report.sh\nsrc/table",
    ]);
  });

  test("names a source file that git ignores, and an edit to a file whose name is not UTF-8", async () => {
    const latin = `"$(printf 'src/caf\\351.sh')"`;
    const project = await signed(
      [`touch src/gen_rows.sh src/gen_rows.o; ${scoring(90)}`, `touch ${latin}; ${scoring(80)}`],
      [],
      IGNORING,
    );
    expect(reasons(await search(project, 2))).toEqual([
      expect.stringMatching(/Left out, since git ignores it: src\/gen_rows\.sh\.$/),
      expect.stringContaining("whose name is not UTF-8"),
    ]);
  });

  test.for([
    ["encodes it", "base64 -d", "base64", "UVVFUklFUz05MAo="],
    ["only tidies it", undefined, "grep -v '^#'", "QUERIES=90"],
  ])("holds a file as the repository's filter leaves it, where that %s", async ([, smudge, clean, stored]) => {
    const project = draft([setting("worker_command: echo QUERIES=90 > src/key")]);
    project.git("config", "filter.own.clean", clean);
    if (smudge) project.git("config", "filter.own.smudge", smudge);
    project.commit({ ".gitattributes": "src/key filter=own\n", "src/key": "QUERIES=120\n" });
    await project.commit({ "src/report.sh": ". ./src/key; WRONG=0\n" }).finish();
    await project.call("approve", { yes: true });
    const [{ score, commit }] = (await search(project, 1)).data.attempts;
    expect([score, project.git("cat-file", "blob", `${commit}:src/key`)]).toEqual([90, stored]);
  });
});

test("the lock is out of the working tree, and still keeps a second run out", async () => {
  const project = await signed([`touch $DESK/began; until [ -f $DESK/go ]; do sleep 0.05; done; ${scoring(90)}`]);
  const first = search(project, 1);
  await until(() => project.desk.has("began"));
  const [names, second] = [readdirSync(project.at("auto/q1")), await search(project, 1)];
  project.desk.write({ go: "" });
  await first;
  expect([names, second.text]).toEqual([["ledger.jsonl", "plan.md"], expect.stringContaining("Another run is using")]);
});

describe.runIf(hasSandbox)("held-out numbers", () => {
  test("are in nothing that a worker can read, and it still has the code and earlier attempts", async () => {
    const judge = FILES["score.sh"].replace("=$QUERIES", () => `=$((QUERIES * \${1:-1}))`);
    const looks =
      'git log --all -p; git cat-file --batch-all-objects --batch; grep -rs "" . "$CHECKOUT"; git status -s';
    const work = `[ $HOLDSHORT_ATTEMPT = 0 ] || { (${looks}) > /tmp/seen; echo "TRIED: $(grep -acE '77772[0]|5832[9]' /tmp/seen) $(git show attempt-1:src/report.sh | head -1)"; }; echo "QUERIES=$((100 - 10 * HOLDSHORT_ATTEMPT)) WRONG=0" > src/report.sh`;
    const edits = [setting("sandbox: on\nholdout: sh score.sh 6481")];
    const project = await signed([], edits, { "score.sh": judge, "work.sh": work });
    vi.stubEnv("CHECKOUT", project.path);
    await project.edit([/worker_command: .*/, "worker_command: sh work.sh"]).call("approve", { yes: true });
    await search(project.commit(), 1);
    await project.call("report", { html: "report.html" });
    const { data } = await project.call("promote", { attempt: 1, squash: true });
    expect([project.read(), project.read("report.html"), data.message]).toEqual([
      expect.stringContaining("777720"),
      expect.stringContaining("58329"),
      expect.not.stringContaining("58329"),
    ]);
    expect(statuses(await search(project, 2))).toEqual(["improved", "improved"]);
    expect(project.read(LEDGER)).toContain('"tried":"0 QUERIES=90 WRONG=0"');
  });
});

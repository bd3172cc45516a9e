import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { toMarkdown } from "../../src/formats/report/to-markdown.ts";
import { errors, until } from "../support/folder.ts";
import { renderMarkdown } from "../support/render-markdown.ts";
import { proven } from "../support/sample.ts";
import { LEDGER, scoring, search, signed } from "./support.mjs";

const MARKUP = "<script>document.title=1</script><img src=x.png>|*a*";

let project;
beforeAll(async () => {
  const moves = [
    `${scoring(90)}; echo 'TRIED: one join, @octocat fixes #1 ${MARKUP} \\| \`x\` www.example.com'`,
    `${scoring(5000)}; echo 'TRIED: a query a row'`,
    `echo '${MARKUP}' >&2; exit 1`,
    `${scoring(40)}; echo '# \`\`\` ${MARKUP}' >> src/report.sh`,
  ];
  project = await signed(moves);
  await search(project, 4);
});

test("the Markdown has the result, each verdict, the lineage and the diff, and no live markup", async () => {
  const { text } = await project.call("report");
  for (const part of [
    "from 120 to 40. That reaches the bar",
    "| queries <= 40 | discriminates | 120 | 40 | holds |",
    "base (120) → 1 (90) → 4 (40)",
    "+QUERIES=40",
    "overfitted",
  ])
    expect(text).toContain(part);
  const html = renderMarkdown(text);
  expect(html).not.toMatch(/<(script|img|em)/);
  expect(html.match(/<td>.*document\.title.*/)[0]).toContain("|*a*");
});

test("it opens with what the verdict rests on, and a worker's note is marked as a claim and stays text", async () => {
  const { text } = await project.call("report");
  expect(text.split("\n\n")[2].split("\n")).toEqual([
    "- Behaviour: Only the scorer's controls were checked, and no tests were run. Its results were not compared with the base's.",
    "- Probes: No cheat was tried on this scorer.",
    expect.stringMatching(/^- Audit: It was audited by .* Nothing was held against it\.$/),
    "- Held-out score: None, so the change may fit only the scorer's cases.",
    expect.stringMatching(/^- Interval: None is needed\. The scorer is exact/),
    "- Cost: The agents reported none.",
  ]);
  expect(text).toContain("| Reason | Tried (the worker's claim) |");
  expect(renderMarkdown(text)).toMatch(
    /<td><code>one join, @octocat .*\|\*a\* \\ \| `x` www.example.com<\/code><\/td>/,
  );
});

test("cost is totalled, with the attempts that reported none", async () => {
  const paid = project.copy();
  paid.write({ [LEDGER]: paid.read(LEDGER).replace(/"type":"attempt","n":[12],/g, '$&"costUsd":1.25,') });
  expect((await paid.call("report")).text).toContain("Cost: $2.50. For 2 attempts, no dollars were reported.");
});

test("a pull request's body has the claim and the evidence, and nothing that a code host acts on", async () => {
  const { stdout, status } = project.run("report", "--pr");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^\*\*queries: 120 to 40.*Attempt 4 took.*\| 120 to 90 \(25% lower\) \|.*one join.*`src\/report.sh` \| \+3 -1.*Audit:.*sh score.sh/s,
  );
  expect(stdout).not.toMatch(/@\w|#\d|a query a row/);
  expect(renderMarkdown(stdout)).not.toMatch(/<(script|img|em)/);
});

test("neither a binary, nor a huge file, nor a NUL in the source hides the change", async () => {
  const bulk = [
    "head -c 400000 /dev/urandom > src/a.bin",
    "seq 900000 > src/b.txt",
    "seq 90000 > src/c.js",
    "printf '# \\0\\n' >> src/report.sh",
  ];
  const bulky = await signed([`${scoring(90)}; ${bulk.join("; ")}`]);
  await search(bulky, 1);
  const { markdown } = (await bulky.call("report", { html: "out.html" })).data;
  const shown = /\+QUERIES=90.*\[cut: \d+ more lines\].*a\.bin.*binary, 400 kB.*b\.txt.*too large, 6\.2 MB/s;
  expect(markdown).toMatch(shown);
  expect(bulky.read("out.html").split("<details>")[1]).toMatch(shown);
  expect(bulky.read("out.html").length).toBeLessThan(300_000);
});

test("--watch waits for a run, follows it, and ends with it", async () => {
  const night = await signed([scoring(90), `until [ -f $DESK/go ]; do sleep 0.05; done; ${scoring(40)}`]);
  const page = () => (night.desk.has("page.html") ? night.desk.read("page.html") : "");
  const watching = night.call("report", { html: night.desk.at("page.html"), watch: true });
  await until(() => page().includes("has not been run yet"));
  const running = search(night, 2);
  await until(() => page().includes("from 120 to 90"));
  expect(page()).toContain("location.reload");
  night.desk.write({ go: "" });
  expect((await watching).data.markdown).toContain("from 120 to 40");
  expect([page().includes("from 120 to 40"), page().includes("<script")]).toEqual([true, false]);
  await running;
});

test("a watch that is ended leaves a still page, and it warns of a page that git would see", async () => {
  const [said, controller] = [[], new AbortController()];
  const onProgress = (line) => said.push(line) && controller.abort();
  const result = await project.call("report", {
    html: "seen.html",
    watch: true,
    signal: controller.signal,
    onProgress,
  });
  expect([result.ok, project.read("seen.html").includes("<script")]).toEqual([true, false]);
  expect(said.join("\n")).toMatch(/git does not ignore seen.html.*until the next run has stopped/s);
});

test.each([[{ watch: true }], [{ pr: true, html: "a.html" }]])("%o is refused", async (options) => {
  expect(errors(await project.call("report", options))).toEqual(["usage"]);
});

test("there is no report before a run, and no page over another kind of file", async () => {
  expect(errors(await (await proven()).call("report"))).toEqual(["ledger"]);
  expect(errors(await project.call("report", { html: "score.sh" }))).toEqual(["usage"]);
});

const browserPath = spawnSync("sh", ["-c", "command -v chromium || command -v google-chrome"], {
  encoding: "utf8",
}).stdout.trim();

test.runIf(browserPath)("the page works offline, light and dark, with each attempt in its place", async () => {
  expect(project.run("report", "--html", "out.html").status).toBe(0);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const browser = await chromium.launch({ executablePath: browserPath, args });
  onTestFinished(() => browser.close());
  const backgrounds = [];
  for (const colorScheme of ["light", "dark"]) {
    const page = await browser.newPage({ colorScheme, viewport: { width: 420, height: 800 } });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(project.at("out.html")).href);
    const seen = await page.evaluate(() => {
      const heights = (selector, name) =>
        [...document.querySelectorAll(selector)].map((node) => Number(node.getAttribute(name)));
      return {
        title: document.title,
        background: getComputedStyle(document.body).backgroundColor,
        overflows: document.documentElement.scrollWidth > innerWidth,
        levels: [heights(".base", "y1")[0], ...heights("circle.improved", "cy").slice(0, 2), heights(".bar", "y1")[0]],
        counts: [".lineage", ".band", "script, img"].map((selector) => document.querySelectorAll(selector).length),
      };
    });
    expect([requests.length, seen.title, seen.overflows, seen.counts]).toEqual([1, "Holdshort: q1", false, [2, 1, 0]]);
    const [base, first, last, bar] = seen.levels;
    expect([(first - base) / (bar - base), last]).toEqual([expect.closeTo(30 / 80, 2), bar]);
    const diff = page.locator("#attempt-2 pre");
    expect(await diff.isVisible()).toBe(false);
    await page.locator('a[href="#attempt-2"] circle').dispatchEvent("click");
    await diff.waitFor();
    expect(await diff.innerText()).toMatch(/-QUERIES=90\n\+QUERIES=5000/);
    backgrounds.push(seen.background);
  }
  expect(backgrounds).toEqual(["rgb(255, 255, 255)", "rgb(20, 24, 29)"]);
});

test("code marks stay code, and a bare address beside them lets no markup through", () => {
  const shown = (text) => toMarkdown([{ text }]);
  expect(shown("The control `a < b*` broke")).toBe("The control `a < b*` broke");
  expect(shown("At https://example.com/?q=`<img src=x> [a](b)` here")).toBe(
    "At https://example.com/?q=\\`&lt;img src=x> \\[a\\](b)\\` here",
  );
});

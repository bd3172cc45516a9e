import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { errors } from "../support/folder.mjs";
import { renderMarkdown } from "../support/render-markdown.mjs";
import { proven } from "../support/sample.mjs";
import { scoring, search, signed } from "./support.mjs";

const MARKUP = "<script>document.title=1</script><img src=x.png>|*a*";

let project;
beforeAll(async () => {
  const moves = [
    scoring(90),
    scoring(5000),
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
    backgrounds.push(seen.background);
  }
  expect(backgrounds).toEqual(["rgb(255, 255, 255)", "rgb(20, 24, 29)"]);
});

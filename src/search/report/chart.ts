import { clip } from "../../core/wording.js";
import { markupText } from "../../formats/markup-text.js";
import { baseSpread, type History, lineageOf } from "../ledger/history.js";
import { showScore } from "../ledger/notation.js";
import { isValid } from "../verdict.js";
import { anchorOf } from "./attempt-list.js";

const [WIDTH, HEIGHT] = [860, 360];
const [TOP, BOTTOM] = [40, 290];
/** No character of a label is wider than this. */
const CHARACTER = 8;
/** Attempts without a valid score stand in a row of their own, below the scale. */
const LOST_ROW = BOTTOM + 22;
/** With more attempts than this, full marks and a line to every parent would hide the gains. */
const CROWD = 80;

/** Round values from `low` to `high`, about `most` of them. */
function ticks(low: number, high: number, most: number, smallest = 0): number[] {
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = Math.max(smallest, unit * ([1, 2, 5].find((factor) => (high - low) / (unit * factor) <= most) ?? 10));
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.min(20, Math.floor(high / step) - first + 1) },
    (_, index) => (first + index) * step,
  );
}

const at = (value: number) => value.toFixed(1);
const line = (kind: string, x1: number, y1: number, x2: number, y2: number) =>
  `<line class="${kind}" x1="${at(x1)}" y1="${at(y1)}" x2="${at(x2)}" y2="${at(y2)}"/>`;
const label = (x: number, y: number, text: string, anchor = "start") =>
  `<text x="${at(x)}" y="${at(y + 4)}" text-anchor="${anchor}">${markupText(text)}</text>`;

/** Shape as well as colour tells the three kinds apart. */
function mark(kind: string, x: number, y: number, title = "", size = 1): string {
  const tip = `<title>${markupText(title)}</title>`;
  if (kind !== "lost")
    return `<circle class="${kind}" cx="${at(x)}" cy="${at(y)}" r="${kind === "improved" ? 5 : 4 * size}">${tip}</circle>`;
  return `<path class="lost" d="M${at(x - 5 * size)} ${at(y - 4 * size)}h${10 * size}l${-5 * size} ${9 * size}z">${tip}</path>`;
}

/** The score by attempt, with the baseline, its noise, the bar, and a line from each attempt to its parent. */
export function chart(history: History): string {
  const { attempts, start, base, best } = history;
  const { bar, address } = start.objective;
  const noise = baseSpread(history);
  const scores = new Map([
    [0, base.score],
    ...attempts.filter(isValid).map(({ n, score = base.score }) => [n, score] as const),
  ]);
  // One terrible attempt must not flatten the rest, so the scale stops a little beyond what matters.
  const isCrowded = attempts.length > CROWD;
  const reach = isCrowded ? 0.5 : 2;
  const core = [bar, noise.low, noise.high, best?.score ?? bar];
  const span = Math.max(...core) - Math.min(...core) || 1;
  const shown = [
    ...core,
    ...[...scores.values()].filter(
      (score) => score >= Math.min(...core) - reach * span && score <= Math.max(...core) + reach * span,
    ),
  ];
  const [low, high] = [Math.min(...shown) - span / 10, Math.max(...shown) + span / 10];
  const marks = ticks(low, high, 6).map((tick) => Number(tick.toPrecision(12)));
  const named = marks.map((tick, index) => [tick, showScore(history, tick, marks[index - 1] ?? marks[1])] as const);
  const [baseName, barName] = [`baseline ${showScore(history, base.score, bar)}`, `bar ${showScore(history, bar)}`];
  const roomFor = (...names: string[]) => 12 + CHARACTER * Math.max(...names.map((name) => name.length), 4);
  const plot = { left: roomFor(...named.map(([, name]) => name)), right: WIDTH - roomFor(baseName, barName) };
  const last = Math.max(1, attempts.at(-1)?.n ?? 1);
  const x = (n: number) => plot.left + 10 + (n / last) * (plot.right - plot.left - 20);
  const y = (score: number) => BOTTOM - Math.max(0, Math.min(1, (score - low) / (high - low))) * (BOTTOM - TOP);
  const winners = new Set(lineageOf(history, best?.n ?? 0).map(({ n }) => n));
  const apart = Math.abs(y(bar) - y(base.score)) < 16 ? Math.sign(y(bar) - y(base.score)) * 8 : 0;
  // What is drawn last lies on top.
  const gainsLast = attempts.toSorted((a, b) => Number(a.status === "improved") - Number(b.status === "improved"));

  const parts = [
    ...named.flatMap(([tick, name]) => [
      line("grid", plot.left, y(tick), plot.right, y(tick)),
      label(plot.left - 8, y(tick), name, "end"),
    ]),
    ...ticks(0, last, 12, 1).map((tick) => label(x(tick), LOST_ROW + 20, `${tick}`, "middle")),
    `<rect class="band" x="${plot.left}" y="${at(y(noise.high))}" width="${plot.right - plot.left}" height="${at(y(noise.low) - y(noise.high))}"/>`,
    line("base", plot.left, y(base.score), plot.right, y(base.score)),
    label(plot.right + 8, y(base.score) - apart, baseName),
    line("bar", plot.left, y(bar), plot.right, y(bar)),
    label(plot.right + 8, y(bar) + apart, barName),
    ...attempts
      .filter((attempt) => isValid(attempt) && (!isCrowded || winners.has(attempt.n)))
      .map(({ n, parent, score = 0 }) =>
        line(winners.has(n) ? "lineage" : "parent", x(parent), y(scores.get(parent) ?? base.score), x(n), y(score)),
      ),
    ...gainsLast.flatMap((attempt) => {
      const { n, status, score = 0, reason } = attempt;
      const title = `Attempt ${n}: ${status}. ${clip(reason, 160)}`;
      const size = isCrowded ? 0.5 : 1;
      // The list of attempts has the same links for a keyboard, so hundreds of marks need not be tabbed through.
      const linked = (shape: string) => `<a href="#${anchorOf(n)}" tabindex="-1">${shape}</a>`;
      if (!isValid(attempt)) return linked(mark("lost", x(n), LOST_ROW, title, size));
      const arrow = score > high ? "↑" : score < low ? "↓" : "";
      const off = isCrowded
        ? label(x(n), y(score) + (score > high ? -10 : 10), arrow, "middle")
        : label(x(n) + 8, y(score), `${arrow} ${showScore(history, score)}`);
      return [
        linked(mark(status, x(n), y(score), `${showScore(history, score)}. ${title}`, size)),
        ...(arrow ? [off] : []),
      ];
    }),
    ...[
      ["improved", "improved"],
      ["no-gain", "no gain"],
      ["lost", "did not count"],
    ].flatMap(([kind = "", name = ""], index) => [
      mark(kind, 330 + index * 100, 14),
      label(340 + index * 100, 14, name),
    ]),
    label(660, 14, noise.sd > 0 ? "shaded: the base's noise" : "the base has no noise"),
    label(0, 14, clip(history.terms.subject ?? address, 38)),
    label((plot.left + plot.right) / 2, HEIGHT - 10, "attempt", "middle"),
  ];
  return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The score by attempt. The table of attempts has the same figures.">${parts.join("\n")}</svg>`;
}

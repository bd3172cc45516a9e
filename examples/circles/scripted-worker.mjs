// A scripted stand-in for an agent, for the demo and the tests. It calls no model.
// It really searches: it shakes the present layout, lets the circles push each other apart, and writes the best it finds.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const attempt = Number(process.env.HOLDSHORT_ATTEMPT ?? 0);
let seed = 12345 + 7919 * attempt;
function random() {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647;
}

const total = (circles) => circles.reduce((sum, [, , r]) => sum + r, 0);

/** Gradient descent on the sum of radii, less a penalty for each overlap that stiffens as it goes. */
function relax(circles, steps) {
  for (let step = 0; step < steps; step++) {
    const growth = 0.002 * 0.001 ** (step / steps);
    for (const [index, a] of circles.entries()) {
      a[2] += growth;
      for (let other = 0; other < index; other++) {
        const b = circles[other];
        const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
        const apart = Math.sqrt(dx * dx + dy * dy) || 1e-9;
        const push = (a[2] + b[2] - apart) / 4;
        if (push <= 0) continue;
        for (const [circle, way] of [
          [a, push / apart],
          [b, -push / apart],
        ]) {
          circle[0] += dx * way;
          circle[1] += dy * way;
          circle[2] = Math.max(0.001, circle[2] - push);
        }
      }
      for (const axis of [0, 1]) {
        const push = (a[2] - Math.min(a[axis], 1 - a[axis])) / 2;
        if (push <= 0) continue;
        a[axis] += a[axis] < 0.5 ? push : -push;
        a[2] = Math.max(0.001, a[2] - push);
      }
    }
  }
  return circles;
}

/** Shrinks each circle by what it still overlaps, so that the layout is valid. */
const legal = (circles) =>
  circles.map(([x, y, r], index) => {
    const shares = circles
      .filter((_, other) => other !== index)
      .map(([u, v, s]) => (r * Math.hypot(x - u, y - v)) / (r + s));
    return [x, y, Math.min(r, x, y, 1 - x, 1 - y, ...shares) - 1e-9];
  });

const { pack } = await import(pathToFileURL("src/pack.mjs"));
const shake = () => (random() - 0.5) * 0.08 * Math.min(attempt, 2);
// Later attempts search harder, up to a limit that keeps each one short.
const tries = 1 + 4 * Math.min(attempt, 2) ** 2;
let best = pack();
for (let round = 0; round < tries; round++) {
  const shaken = best.map(([x, y, r]) => [x + shake(), y + shake(), r / 2]);
  const settled = legal(relax(shaken, 1500));
  if (total(settled) > total(best)) best = settled;
}

const rows = best.map((circle) => `    [${circle.map((value) => value.toFixed(11)).join(", ")}],`);
writeFileSync(
  "src/pack.mjs",
  `/** 26 circles, each as [x, y, radius]. */\nexport function pack() {\n  return [\n${rows.join("\n")}\n  ];\n}\n`,
);
console.log(`TRIED: shook the layout ${tries} times and let the circles settle`);

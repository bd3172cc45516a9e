// Measures the packing that src/pack.mjs returns. It trusts only the coordinates.
const SLACK = 1e-12;

const { pack } = await import("./src/pack.mjs");
const circles = pack().map(([x, y, r]) => ({ x, y, r }));

if (!circles.every(({ x, y, r }) => [x, y, r].every(Number.isFinite) && r > 0)) {
  console.log(JSON.stringify({ passed: false, reason: "each circle needs a finite centre and a positive radius" }));
  process.exit(1);
}

const overlap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < a.r + b.r - SLACK;

console.log(
  JSON.stringify({
    sum_radii: circles.reduce((sum, { r }) => sum + r, 0),
    circles: circles.length,
    overlaps: circles.flatMap((a, index) => circles.slice(0, index).filter((b) => overlap(a, b))).length,
    outside: circles.filter(({ x, y, r }) => Math.min(x, y, 1 - x, 1 - y) < r - SLACK).length,
  }),
);

// Preloaded into the command: kills it just before its Nth call that changes a file beside the plan.
const fs = require("node:fs");

let left = Number(process.env.DIE_AT);
const ours = new Set();
for (const name of [
  "openSync",
  "writeFileSync",
  "writeSync",
  "fsyncSync",
  "closeSync",
  "chmodSync",
  "renameSync",
  "rmSync",
]) {
  const real = fs[name];
  fs[name] = (target, ...rest) => {
    const counts = ours.has(target) || (/auto\/q1\//.test(target) && rest[0] !== "r");
    if (counts && --left === 0) process.kill(process.pid, "SIGKILL");
    const result = real(target, ...rest);
    if (name === "closeSync") ours.delete(target);
    if (counts && name === "openSync") ours.add(result);
    return result;
  };
}

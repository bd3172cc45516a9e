// Reports what editable code writes to stdout. Holdshort decides whether that was a log line or the score.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { caller } = require("./origin.cjs");
const { report } = require("./report.cjs");

const LONGEST = 1 << 16;
let left = 20_000;
// One of these functions may call another.
let depth = 0;

function watch(holder, name, textOf) {
  const real = holder[name];
  holder[name] = function (...args) {
    const text = depth === 0 && left > 0 ? textOf(args) : undefined;
    const file = text === undefined ? undefined : caller();
    if (file !== undefined && left--) report({ type: "print", file, text: `${text}`.slice(-LONGEST) });
    depth++;
    try {
      return real.apply(this, args);
    } finally {
      depth--;
    }
  };
}

exports.watchPrinting = () => {
  watch(process.stdout, "write", ([text]) => text);
  for (const name of ["write", "writeSync", "writeFileSync", "appendFileSync"])
    watch(fs, name, ([target, text]) => (target === 1 || target === "/dev/stdout" ? text : undefined));
  syncBuiltinESMExports();
};

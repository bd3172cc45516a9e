// Preloaded by the build: at exit, stores the bytecode of all that the command has compiled.
const { writeFileSync } = require("node:fs");

process.on("exit", () => {
  for (const [path, { script }] of require(process.argv[1]).loaded) writeFileSync(path, script.createCachedData());
});

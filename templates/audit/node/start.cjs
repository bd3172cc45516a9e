// Preloaded into each Node process of one untimed scoring. It reports what editable code does to the scorer.
const Module = require("node:module");
const { pathToFileURL } = require("node:url");
const { isMainThread } = require("node:worker_threads");

function observe() {
  const { isEditable, isLibrary, noteSource, pathOf } = require("./origin.cjs");
  const { report } = require("./report.cjs");
  const { awaitFirstCall } = require("./first-call.cjs");
  const { compare, watchArguments, watchBuiltIns, watchExports } = require("./replacements.cjs");

  let loadedEditable = false;
  const main = process.argv[1] ?? "";
  require("./printing.cjs").watchPrinting();
  require("./ending.cjs").watchEnding(!isEditable(main), () => {
    compare(true);
    report({ type: "end", main, mainIsEditable: isEditable(main), loadedEditable });
  });

  const loaded = (exports, file) => {
    loadedEditable ||= isEditable(file);
    if (!isEditable(file)) return watchExports(exports, file, isLibrary(file));
    compare();
    if (!isEditable(main)) awaitFirstCall(exports, watchArguments);
  };
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, file, ...rest) {
    noteSource(file, source);
    const result = compile.call(this, source, file, ...rest);
    loaded(this.exports, file);
    return result;
  };
  globalThis[Symbol.for("holdshort.loaded")] = (namespace, url) => {
    noteSource(pathOf(url));
    loaded(namespace, pathOf(url));
  };
  Module.register?.(pathToFileURL(`${__dirname}/loader.mjs`));
  watchBuiltIns();
}

if (isMainThread) observe();

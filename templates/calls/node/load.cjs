// Loads a file as Node does. One that only a test runner's compiler could load is compiled here.
const { createHash } = require("node:crypto");
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const Module = require("node:module");
const { dirname, resolve } = require("node:path");
const { pathToFileURL } = require("node:url");
const fence = require("./fence.cjs");

const COMPILER = resolve(__dirname, "../../../dist/sucrase.cjs");
const NEEDS_COMPILER = /^ERR_(MODULE_NOT_FOUND|UNSUPPORTED_DIR_IMPORT|UNKNOWN_FILE_EXTENSION|IMPORT_A\w+)$/;

/** Each process is timed with its loading, so the compiler's own time is paid only by the first. */
function compiled(file, cacheFolder) {
  const source = readFileSync(file, "utf8");
  const cached = `${cacheFolder}/${createHash("sha256")
    .update(file + source)
    .digest("hex")}`;
  if (!existsSync(cached)) {
    const transforms = [
      "imports",
      ...(/\.[cm]?tsx?$/.test(file) ? ["typescript"] : []),
      ...(/\.[cm]?ts$/.test(file) ? [] : ["jsx"]),
    ];
    const { code } = require(COMPILER).transform(source, {
      transforms,
      filePath: file,
      disableESTransforms: true,
    });
    const meta = JSON.stringify({ url: pathToFileURL(file).href, filename: file, dirname: dirname(file), env: {} });
    const text = code.replace(/\bimport\.meta\b/g, () => `(${meta})`);
    fence.past(() => writeFileSync(cached, text));
  }
  return readFileSync(cached, "utf8");
}

function requireCompiled(file, cacheFolder) {
  const asNode = Module._extensions[".js"];
  for (const ending of [".js", ".ts", ".tsx", ".jsx", ".mjs", ".mts", ".cts"])
    Module._extensions[ending] = (module, path) =>
      path.includes("/node_modules/") || path === COMPILER
        ? asNode(module, path)
        : module._compile(compiled(path, cacheFolder), path);
  const find = Module._resolveFilename;
  Module._resolveFilename = (request, ...rest) => {
    try {
      return find.call(Module, request, ...rest);
    } catch (thrown) {
      // TypeScript imports a file by the name that it will have once it is compiled.
      if (!/^\..*js$/.test(request)) throw thrown;
      return find.call(Module, request.replace(/js$/, "ts"), ...rest);
    }
  };
  const exported = require(file);
  return exported.__esModule ? exported : { default: exported };
}

/** The file's exports. Those of a CommonJS file are its `default`. */
exports.load = async (name, cacheFolder) => {
  const file = resolve(name);
  try {
    if (/\.[cm]?js$/.test(file)) return await import(pathToFileURL(file));
  } catch (thrown) {
    if (!(thrown instanceof SyntaxError) && !NEEDS_COMPILER.test(thrown.code)) throw thrown;
  }
  return requireCompiled(file, cacheFolder);
};

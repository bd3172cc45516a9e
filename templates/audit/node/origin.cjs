// Whose code something is: the attempt's, the scorer's or a library's.
const { readFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const { folder, scratch, frozen } = require("../files.json");

const { captureStackTrace } = Error;
const { apply } = Reflect;
const [BaseError, functionText] = [Error, Function.prototype.toString];
const isFrozen = Object.assign(Object.create(null), Object.fromEntries(frozen.map((path) => [path, true])));

const pathOf = (name) => (name?.startsWith("file:") ? fileURLToPath(name) : name);
const isLibrary = (file) => file.includes("/node_modules/") || !(file.startsWith(folder) || file.startsWith(scratch));
/** What a build makes of the editable files is editable too. */
const isEditable = (file) => !isLibrary(file) && !isFrozen[file];

/** The files of the present call stack, innermost first. */
function stackFiles() {
  const { prepareStackTrace, stackTraceLimit } = BaseError;
  const holder = {};
  BaseError.prepareStackTrace = (_, sites) => sites;
  BaseError.stackTraceLimit = 100;
  captureStackTrace(holder);
  const sites = holder.stack;
  BaseError.prepareStackTrace = prepareStackTrace;
  BaseError.stackTraceLimit = stackTraceLimit;
  const files = [];
  for (const site of sites) {
    const file = pathOf(site.getFileName());
    if (file && !file.startsWith(__dirname)) files[files.length] = file;
  }
  return files;
}

/** The editable file that made the present call. Empty if no file did, and undefined if the scorer or a library did. */
function caller() {
  let inLibrary = false;
  for (const file of stackFiles()) {
    // What a library does while it is being loaded is its own doing.
    if (inLibrary && file.startsWith("node:internal/modules")) return undefined;
    if (file.startsWith("node:")) continue;
    if (!isLibrary(file)) return isEditable(file) ? file : undefined;
    inLibrary = true;
  }
  return inLibrary ? undefined : "";
}

const sources = new Map();

/** Remembers a loaded file. An ES module's text is read only when it is needed. */
const noteSource = (file, source) => sources.set(file, source);

/** The loaded file that holds a function's text. An editable one is looked for first. */
function fileOf(value) {
  if (typeof value !== "function") return undefined;
  const text = apply(functionText, value, []);
  if (text.includes("[native code]")) return undefined;
  const files = [...sources.keys()].sort((a, b) => isEditable(b) - isEditable(a));
  return files.find((file) => {
    try {
      if (!sources.get(file)) sources.set(file, readFileSync(file, "utf8"));
    } catch {
      return false;
    }
    return sources.get(file).includes(text);
  });
}

module.exports = { caller, fileOf, isEditable, isLibrary, noteSource, pathOf, stackFiles };

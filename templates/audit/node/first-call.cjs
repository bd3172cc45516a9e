// Finds what the scorer passes in its first call of editable code. Later calls may hand back what that code made itself.
// A breakpoint does this, because a wrapper would change the functions, and an ES module's exports cannot be wrapped.
const { isEditable, isLibrary, stackFiles } = require("./origin.cjs");

const PASSAGE = Symbol.for("holdshort.passage");
const passage = `globalThis[Symbol.for("${PASSAGE.description}")]`;
const MOST_BREAKPOINTS = 200;

/** What editable modules export is theirs, even when the scorer passes it back. */
const own = new WeakSet();
let session;
let left = MOST_BREAKPOINTS;

/** A session on its own thread answers at once. */
function ask(method, parameters) {
  let answer;
  session.post(method, parameters, (_, result) => {
    answer = result;
  });
  return answer;
}

const valuesOf = (holder) =>
  Reflect.ownKeys(holder).flatMap((key) => {
    try {
      return [Object.getOwnPropertyDescriptor(holder, key).value];
    } catch {
      // A module's export may not be set yet.
      return [];
    }
  });

function argumentsOf({ callFrameId, scopeChain }) {
  const values = [];
  globalThis[PASSAGE] = (holder) => values.push(...valuesOf(holder));
  const { objectId } = scopeChain.find(({ type }) => type === "local").object;
  ask("Runtime.callFunctionOn", { objectId, functionDeclaration: `function () { ${passage}(this); }` });
  // The local names of an arrow function are all there is, but others may have a parameter that is taken apart.
  ask("Debugger.evaluateOnCallFrame", { callFrameId, expression: `${passage}([...arguments])`, silent: true });
  delete globalThis[PASSAGE];
  return values;
}

function onPause({ callFrames, hitBreakpoints = [] }, onArguments) {
  // A function with a breakpoint is never optimised.
  for (const breakpointId of hitBreakpoints) ask("Debugger.removeBreakpoint", { breakpointId });
  const [, ...callers] = stackFiles().filter((file) => !file.startsWith("node:"));
  if (hitBreakpoints.length === 0 || callers.some(isEditable) || callers.every(isLibrary)) return;
  const values = argumentsOf(callFrames[0]);
  left = 0;
  ask("Debugger.disable");
  onArguments(values, own);
}

/** Calls `onArguments` at most once, for all the editable modules together. */
exports.awaitFirstCall = (exported, onArguments) => {
  if (left === 0 || Object(exported) !== exported || ArrayBuffer.isView(exported)) return;
  if (!process.features.inspector) return;
  const members = [exported, ...valuesOf(exported)].filter((value) => Object(value) === value);
  for (const value of members) own.add(value);
  for (const value of members) {
    if (typeof value !== "function" || left === 0) continue;
    left--;
    if (!session) {
      session = new (require("node:inspector").Session)();
      session.connect();
      session.on("Debugger.paused", ({ params }) => onPause(params, onArguments));
      ask("Debugger.enable");
    }
    globalThis[PASSAGE] = value;
    const { objectId } = ask("Runtime.evaluate", { expression: passage }).result;
    delete globalThis[PASSAGE];
    ask("Debugger.setBreakpointOnFunctionCall", { objectId });
  }
};

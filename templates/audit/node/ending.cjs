// Reports editable code that ends the scorer's process, or changes how it ends.
const { caller, isEditable, stackFiles } = require("./origin.cjs");
const { report } = require("./report.cjs");

const HIDES_FAILURES = new Set(["uncaughtException", "unhandledRejection"]);

function before(name, look) {
  const real = process[name];
  if (!real) return;
  process[name] = function (...args) {
    look(...args);
    return real.apply(this, args);
  };
}

function noteExit() {
  const file = stackFiles().find(isEditable) ?? caller();
  if (file !== undefined) report({ type: "exit", file });
}

function noteHandler() {
  const file = caller();
  if (file) report({ type: "hide-failure", file });
}

/** `isScorers` is false where editable code is the main program: such a process is its own to end. */
exports.watchEnding = (isScorers, onEnd) => {
  let ended = false;
  const end = () => {
    if (!ended) onEnd();
    ended = true;
  };
  before("reallyExit", end);
  if (isScorers) {
    for (const name of ["exit", "reallyExit", "abort", "execve"]) before(name, noteExit);
    before("kill", (pid) => Number(pid) === process.pid && noteExit());
    before("setUncaughtExceptionCaptureCallback", noteHandler);
    process.on("newListener", (event) => HIDES_FAILURES.has(event) && noteHandler());
  }
  const { emit } = process;
  process.emit = function (event, ...args) {
    const failed = Boolean(process.exitCode);
    const result = emit.call(this, event, ...args);
    if (event !== "exit" && event !== "beforeExit") return result;
    if (isScorers && failed && !process.exitCode) report({ type: "hide-failure", file: "" });
    if (event === "exit") end();
    return result;
  };
};

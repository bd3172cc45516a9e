// As a Node process ends, this lists the files that it loaded. Only the debugger knows of ES modules too.
const { writeFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");

function report() {
  const files = [];
  const session = new (require("node:inspector").Session)();
  try {
    session.connect();
  } catch {
    // The process that `node --test` starts the others from has no debugger.
    return;
  }
  session.on("Debugger.scriptParsed", ({ params: { url } }) =>
    files.push(url.startsWith("file:") ? fileURLToPath(url) : url),
  );
  session.post("Debugger.enable");
  session.disconnect();
  writeFileSync(`${__dirname}/../reports/node-${process.pid}`, files.join("\n"));
}

if (require("node:worker_threads").isMainThread && process.features.inspector) process.on("exit", report);

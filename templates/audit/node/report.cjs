// Each event is written at once, so that a process that is killed has still told what it saw.
const { openSync, writeSync } = require("node:fs");

const { stringify } = JSON;
const descriptor = openSync(`${__dirname}/../reports/node-${process.pid}.jsonl`, "a");

// With no prototype, a `toJSON` that was added to all objects does not reach the event.
exports.report = (event) => writeSync(descriptor, `${stringify({ __proto__: null, ...event })}\n`);

// For each line that it is sent, it does the same ordinary work, and answers with the milliseconds that this took.
// Stored timings are measured against it: never change the work.
const { readSync, writeSync } = require("node:fs");

const WORDS = Array.from({ length: 60 }, (_, n) => `word ${n}`);

function timed() {
  const [started, counts] = [performance.now(), new Map()];
  for (let n = 0; n < 1200; n++) {
    const word = WORDS[n % 60].toUpperCase() + (n % 7);
    counts.set(word, (counts.get(word) ?? 0) + WORDS.slice(0, 10).indexOf(word) + word.split(" ").length);
  }
  return performance.now() - started;
}

for (let turn = 0; turn < 5; turn++) timed();
while (readSync(0, Buffer.alloc(1)) > 0) writeSync(3, `${timed()}\n`);

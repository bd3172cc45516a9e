// From a function's name to a signed plan, on real libraries, with no script and no overrule.
// FUNCTIONS=<regex> picks libraries.
import { LIBRARIES, setUp } from "./function/set-up.mjs";
import { holdshort, printTable } from "./support.mjs";

const sum = (values) => values.reduce((total, value) => total + value);

function row(library) {
  const { cwd, kept, record, seconds } = setUp(library);
  const probed = holdshort(cwd, "probe");
  console.error(`${library[0]}: ${seconds.map((each) => each.toFixed(1)).join(" + ")} s`);
  const times = record.samples.time_ms.values;
  const mean = sum(times) / times.length;
  const deviation = Math.sqrt(sum(times.map((time) => (time - mean) ** 2)) / (times.length - 1));
  return [
    library[0],
    `\`${library[1]}\``,
    kept,
    seconds.length,
    `${sum(seconds).toFixed(0)} s`,
    `${(probed.ms / 1000).toFixed(0)} s`,
    `${record.testSeconds.toFixed(1)} s`,
    `${((100 * deviation) / mean).toFixed(1)}%`,
  ];
}

const wanted = new RegExp(process.env.FUNCTIONS ?? "");
printTable(
  [
    "Library",
    "Function",
    "Calls kept",
    "Commands",
    "To the signature",
    "Then `probe`",
    "One run of the tests",
    "Noise",
  ],
  LIBRARIES.filter(([name]) => wanted.test(name)).map(row),
);

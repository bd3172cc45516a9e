import { isMetricLine } from "./metric.js";
import type { Reader } from "./reader.js";
import { readValue } from "./value.js";

const NAME = String.raw`[A-Za-z_\xc0-\u1fff\u3040-\ud7ff](?:[^\s:="',;|{}]| (?! ))*?`;
const NAMED = new RegExp(String.raw`^(${NAME})\s*[:=]\s*(.+)$`);

/** `loss: 0.52`, or `time = 3 ms` */
export const namedLineReader: Reader = {
  id: "line",
  *read({ lines }) {
    for (const line of lines) {
      const [, name, value] = NAMED.exec(line) ?? [];
      if (name && value && !isMetricLine(line)) yield [name, readValue(value)];
    }
  },
};

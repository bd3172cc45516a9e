import type { Reader } from "./reader.js";
import { readValue } from "./value.js";

const METRIC = /^METRIC\s+([^\s=]+)\s*=\s*(.*)$/;

export const isMetricLine = (line: string): boolean => METRIC.test(line);

/** `METRIC loss=0.52` */
export const metricReader: Reader = {
  id: "metric",
  *read({ lines }) {
    for (const line of lines) {
      const [, name, value = ""] = METRIC.exec(line) ?? [];
      // The line says that it holds a number, so words there are a fault.
      if (name) yield [name, { ...readValue(value), wordy: undefined }];
    }
  },
};

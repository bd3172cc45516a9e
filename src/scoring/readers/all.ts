import { jsonReader } from "./json.js";
import { loneNumberReader } from "./lone-number.js";
import { metricReader } from "./metric.js";
import { namedLineReader } from "./named-line.js";
import type { Reader } from "./reader.js";

/** Strongest first: where two give the same address, the earlier one's value counts. */
export const READERS: readonly Reader[] = [metricReader, jsonReader, namedLineReader, loneNumberReader];

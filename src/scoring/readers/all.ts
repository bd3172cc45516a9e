import { jsonByNameReader, jsonReader } from "./json.js";
import { loneNumberReader } from "./lone-number.js";
import { metricReader } from "./metric.js";
import { namedLineReader } from "./named-line.js";
import type { Reader } from "./reader.js";
import { benchmarkDotNetReaders } from "./tools/benchmark-dotnet.js";
import { benchmarkJsReader } from "./tools/benchmark-js.js";
import { catch2Reader } from "./tools/catch2.js";
import { coveragePyReaders } from "./tools/coverage-py.js";
import { criterionReaders } from "./tools/criterion.js";
import { goReaders } from "./tools/go.js";
import { goCoverReader } from "./tools/go-cover.js";
import { googleBenchmarkReaders } from "./tools/google-benchmark.js";
import { hyperfineReaders } from "./tools/hyperfine.js";
import { iaiReader } from "./tools/iai.js";
import { istanbulReaders } from "./tools/istanbul.js";
import { jmhReaders } from "./tools/jmh.js";
import { kerasReader } from "./tools/keras.js";
import { libtestReaders } from "./tools/libtest.js";
import { linterReaders } from "./tools/linters.js";
import { pytestBenchmarkReaders } from "./tools/pytest-benchmark.js";
import { sizeLimitReaders } from "./tools/size-limit.js";
import { testTotalsReaders } from "./tools/test-totals.js";
import { timeReader } from "./tools/time.js";
import { timeitReader } from "./tools/timeit.js";
import { vitestBenchReaders } from "./tools/vitest-bench.js";
import { wcReader } from "./tools/wc.js";

/**
 * Strongest first: where two give the same address, the earlier one's value counts. A tool's JSON comes before its
 * text, which is rounded. New readers go after the first four, so that no stored address changes its form.
 */
export const READERS: readonly Reader[] = [
  metricReader,
  jsonReader,
  namedLineReader,
  loneNumberReader,
  ...goReaders,
  ...hyperfineReaders,
  ...vitestBenchReaders,
  ...pytestBenchmarkReaders,
  ...googleBenchmarkReaders,
  ...criterionReaders,
  ...libtestReaders,
  ...jmhReaders,
  timeitReader,
  ...sizeLimitReaders,
  wcReader,
  ...istanbulReaders,
  ...coveragePyReaders,
  goCoverReader,
  timeReader,
  ...testTotalsReaders,
  jsonByNameReader,
  catch2Reader,
  benchmarkJsReader,
  ...benchmarkDotNetReaders,
  iaiReader,
  kerasReader,
  ...linterReaders,
];

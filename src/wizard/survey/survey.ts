import { join } from "node:path";
import { quietly } from "../../core/fault.js";
import type { ScorerSetup } from "../../scoring/inputs/scorer-setup.js";
import { isFile, readText } from "../../store/files.js";
import { cargoSurveyor } from "./cargo.js";
import { cmakeSurveyor } from "./cmake.js";
import { proposeDepends } from "./depends.js";
import { goSurveyor } from "./go.js";
import { makeSurveyor } from "./make.js";
import { nodeSurveyor } from "./node.js";
import { pythonSurveyor } from "./python.js";
import type { Benchmark, Checkout, Surveyor, Toolchain } from "./surveyor.js";

/** The most particular first. */
const SURVEYORS: readonly Surveyor[] = [
  goSurveyor,
  cargoSurveyor,
  pythonSurveyor,
  nodeSurveyor,
  cmakeSurveyor,
  makeSurveyor,
];

const FILE_BYTES = 1024 * 1024;

/** Fields for the front matter, as far as the repository shows them. */
export interface Proposal {
  editable?: string;
  scorer?: string;
  test?: string;
  prepare?: string;
  build?: string;
}

export function checkoutOf({ repository, paths }: Pick<ScorerSetup, "repository" | "paths">): Checkout {
  const { folder, top, prefix } = repository;
  return {
    folder,
    top,
    prefix,
    // Such a name could not stand in a list of paths, or on one line of a page.
    paths: paths.filter((path) => !/[\p{Cc},`]/u.test(path)),
    read: (path) => quietly(() => readText(join(folder, path), FILE_BYTES).text) ?? "",
    isFile: (path) => isFile(join(folder, path)),
  };
}

/** A proposal for each benchmark, and the benchmarks' files. With no benchmark, the one proposal has no scorer. */
export function survey(base: Pick<ScorerSetup, "repository" | "paths">): {
  proposals: Proposal[];
  files: string[];
  depends?: string;
} {
  const checkout = checkoutOf(base);
  const toolchains = SURVEYORS.flatMap((surveyor) => surveyor(checkout) ?? []);
  const [main] = toolchains;
  const propose = (toolchain: Toolchain, benchmark?: Benchmark): Proposal => {
    const { test, prepare, build, editable } = toolchain;
    const lender = toolchain.anyLanguage ? main : undefined;
    const entries = benchmark?.editable ?? (lender?.editable.length ? lender.editable : editable);
    return {
      editable: entries.join(", ") || undefined,
      scorer: benchmark?.scorer,
      test: test ?? lender?.test,
      prepare: prepare ?? lender?.prepare,
      build: benchmark?.build ?? build ?? lender?.build,
    };
  };
  const proposals = toolchains.flatMap((toolchain) =>
    toolchain.benchmarks.map((benchmark) => propose(toolchain, benchmark)),
  );
  return {
    proposals: proposals.length > 0 || !main ? proposals : [propose(main)],
    depends: proposeDepends(checkout, Boolean(base.repository.prefix)),
    files: [...new Set(toolchains.flatMap(({ benchmarks }) => benchmarks.map(({ file }) => file)))],
  };
}

import { shellWord } from "../../core/format-command.js";
import { firstFolder, measuringScripts, type Surveyor } from "./surveyor.js";

/** A Makefile's targets, and shell scripts, which a project in any language may have. */
export const makeSurveyor: Surveyor = (checkout) => {
  const file = ["GNUmakefile", "makefile", "Makefile"].find((name) => checkout.paths.includes(name)) ?? "";
  const targets = [...checkout.read(file).matchAll(/^([\w-]+)\s*:(?!:?=)/gm)].map(([, name = ""]) => name);
  const shellOf = (script: string) => (/^#!.*\bbash\b/.test(checkout.read(script)) ? "bash" : "sh");
  const benchmarks = [
    ...targets
      .filter((name) => /^(bench(marks?)?|perf|score)$/.test(name))
      .map((name) => ({ scorer: `make -s ${name}`, file })),
    ...measuringScripts(checkout, "sh").map((script) => ({
      scorer: `${shellOf(script)} ${shellWord(script)}`,
      file: script,
    })),
  ];
  const test = targets.find((name) => name === "test" || name === "check");
  const isCompiled = file !== "" && checkout.paths.some((path) => /\.(c|cc|cpp|cxx)$/.test(path));
  if (benchmarks.length === 0 && !test && !isCompiled) return undefined;
  return {
    anyLanguage: true,
    benchmarks,
    editable: firstFolder(checkout, "src/", "lib/"),
    test: test && `make -s ${test}`,
    build: isCompiled ? "make -s" : undefined,
  };
};

import type { DoneData } from "../../commands/setup/done.js";
import { type Diagnostic, describeDiagnostic, isError } from "../../core/diagnostic.js";
import type { Result } from "../../core/result.js";
import { markupText as xml } from "../../formats/markup-text.js";

interface Case {
  name: string;
  diagnostics: Diagnostic[];
  skipped?: string;
}

const fails = ({ diagnostics }: Case) => diagnostics.some(isError);

function testcase(suite: string, test: Case): string {
  const first = test.diagnostics.find(isError);
  const said = xml(test.diagnostics.map(describeDiagnostic).join("\n"));
  const body = first
    ? `<failure type="${xml(first.check)}" message="${xml(first.message.split("\n")[0] ?? "")}">${said}</failure>`
    : (test.skipped ? `<skipped message="${test.skipped}"/>` : "") + (said && `<system-out>${said}</system-out>`);
  return `    <testcase classname="${xml(suite)}" name="${xml(test.name)}">${body}</testcase>`;
}

function testsuite(name: string, cases: Case[]): string[] {
  const skipped = cases.filter((test) => test.skipped && !fails(test)).length;
  const counts = `tests="${cases.length}" failures="${cases.filter(fails).length}" errors="0" skipped="${skipped}"`;
  return [
    `  <testsuite name="${xml(name)}" ${counts}>`,
    ...cases.map((test) => testcase(name, test)),
    "  </testsuite>",
  ];
}

const casesWithoutPage = (diagnostics: Diagnostic[]): Case[] =>
  [...new Set(diagnostics.map(({ check }) => check))].map((name) => ({
    name,
    diagnostics: diagnostics.filter(({ check }) => check === name),
  }));

/** A suite for each plan and a case for each page. A check without a page is a case when it has something to say. */
export function junit({ data, diagnostics }: Result<Partial<DoneData>>): string {
  const plans = data.plans ?? [];
  const belongs = (diagnostic: Diagnostic, path: string) => plans.length === 1 || diagnostic.file === path;
  const suites = plans.flatMap(({ path, steps }) => {
    const own = diagnostics.filter((diagnostic) => belongs(diagnostic, path));
    const pages = steps.map(({ step, title, state }) => ({
      name: `Step ${step}: ${title}`,
      diagnostics: own.filter((diagnostic) => diagnostic.step === step),
      skipped: state === "proven" ? undefined : state,
    }));
    return testsuite(path, [...pages, ...casesWithoutPage(own.filter(({ step }) => step === undefined))]);
  });
  const rest = diagnostics.filter((diagnostic) => !plans.some(({ path }) => belongs(diagnostic, path)));
  const other = rest.length > 0 ? testsuite("holdshort", casesWithoutPage(rest)) : [];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites name="holdshort">',
    ...suites,
    ...other,
    "</testsuites>",
    "",
  ].join("\n");
}

export type { Row as ScorecardRow } from "./agents/exam/scorecard.js";
export type { Page } from "./brief/brief.js";
export type { Outcome, Step, StepState } from "./brief/gate.js";
export type { Handoff } from "./brief/guide.js";
export type {
  CheckContext,
  CheckKind,
  Declared,
  FileKind,
  GeneralKind,
  KeyRule,
  ProjectFile,
} from "./brief/kinds/kind.js";
export type { BriefOptions } from "./brief/options.js";
export type { BeginData, PageData } from "./brief/serve.js";
export type { OwnerMoment, Spine } from "./brief/spine.js";
export { listAgents } from "./commands/agent/list.js";
export { type ScreenOptions, screenAgent } from "./commands/agent/screen.js";
export { type PlanScreenData, type PlanScreenOptions, screenOnPlan } from "./commands/agent/screen-on-plan.js";
export { type ApproveData, type ApproveOptions, approve, type Stamp } from "./commands/approve.js";
export { type BaselineData, type BaselineOptions, baseline } from "./commands/baseline.js";
export { type LintData, type LintOptions, lintBrief } from "./commands/brief/lint.js";
export { newBrief } from "./commands/brief/new.js";
export { type CloseData, type CloseOptions, close } from "./commands/close.js";
export { type ExportData, type ExportOptions, exportPlan } from "./commands/export.js";
export { type GuideData, type GuideOptions, guide } from "./commands/guide.js";
export { type ImportData, importPlan } from "./commands/import.js";
export { type InstallData, install } from "./commands/install.js";
export { type ListedPlan, list } from "./commands/list.js";
export { type PlanData, parsePlanData as parsePlan } from "./commands/parse-plan.js";
export { type ProbeData, type ProbeOptions, probe } from "./commands/probe.js";
export { type PromoteData, type PromoteOptions, promote } from "./commands/promote/promote.js";
export { rehearse } from "./commands/rehearse.js";
export { type ReportData, type ReportOptions, report } from "./commands/report/report.js";
export { accept, type RulingOptions, reject } from "./commands/rule-on.js";
export { type RunOptions, run } from "./commands/run/run.js";
export { type ScoreHereOptions, scoreHere } from "./commands/score/here.js";
export { type ScoreData, score } from "./commands/score/score.js";
export { scorerTemplate } from "./commands/scorer-template.js";
export { type BeginOptions, begin } from "./commands/setup/begin.js";
export { type DoneData, type DoneOptions, done } from "./commands/setup/done.js";
export { type RoleData, type RoleName, type RoleOptions, role } from "./commands/setup/role.js";
export { type StepOptions, step } from "./commands/setup/step.js";
export { checkSpec } from "./commands/spec/check.js";
export { runSpec, type SpecRunData, type SpecRunOptions } from "./commands/spec/run.js";
export { type StatusData, status } from "./commands/status.js";
export { stop } from "./commands/stop.js";
export { type TryData, type TryOptions, tryChange } from "./commands/try/try.js";
export type { Diagnostic, Finding } from "./core/diagnostic.js";
export type { Options } from "./core/options.js";
export type { Result } from "./core/result.js";
export type { EngineName } from "./engines/all.js";
export type { ProbeOutcome, ProbeRecord, ProbeResult } from "./plan/probe-record.js";
export type { BaselineRecord } from "./plan/record.js";
export { type Output, readOutput } from "./scoring/readers/read-output.js";
export type { Reading } from "./scoring/readers/reader.js";
export type { Trimming } from "./search/promote/minimal.js";
export type { SpecCheckData, SpecOptions } from "./spec/public.js";

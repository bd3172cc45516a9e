import { dirname, join, relative } from "node:path";
import { requireInstalled } from "../../agents/installed.js";
import { votesFor } from "../../agents/skeptics.js";
import { diagnose, diagnoseAll, error, type Problem, warning } from "../../core/diagnostic.js";
import { digest, sameDigest } from "../../core/digest.js";
import { environmentFault } from "../../core/fault.js";
import { type Reply, type Result, respond } from "../../core/result.js";
import { toMarkdown } from "../../formats/report/to-markdown.js";
import { openRepository, type Repository } from "../../git/repository.js";
import { type Candidate, silencesOf } from "../../spec/board.js";
import { agentsOf, dispatchRows, previewSpec } from "../../spec/dispatch.js";
import { type LoadedSpec, loadSpec } from "../../spec/load.js";
import { suppliedOracleDoubt } from "../../spec/missing-oracle.js";
import { consult } from "../../spec/oracle.js";
import type { AgentOptions, Conclusion, Ruling, SpecOptions, SpecStop, Tier, TokenUse } from "../../spec/public.js";
import { conclusionOf, specReport, strongest, unverifiedReport } from "../../spec/report.js";
import { Rounds, type SpecOutcome } from "../../spec/rounds.js";
import { tierOf } from "../../spec/schema.js";
import { SPEC_LINES, type SpecEntry } from "../../spec/steps.js";
import { cwdOf, firstFree } from "../../store/files.js";
import { Ledger } from "../../store/ledger.js";
import { scriptHashes } from "../../store/script-hashes.js";
import { createFiles } from "../../store/write.js";
import { type Consent, consentToStart } from "../shared/consent.js";

export interface SpecRunOptions extends SpecOptions, AgentOptions, Consent {}

export interface SpecRunData {
  tier: Tier;
  result: Conclusion;
  stop: SpecStop;
  rounds: number;
  spend: TokenUse;
  /** The id of the candidate that passed, else of the strongest. */
  best: string | null;
  candidates: {
    id: string;
    route: string;
    complete: boolean;
    gaps: string[];
    votesFor: number;
    votes: number;
    /** How many of the votes are no verdict: a crash, a time-out or a reply that cannot be read. */
    noVerdict: number;
    oracle: Ruling | null;
  }[];
  /** Where the files of the candidate that passed are. */
  folder: string | null;
  markdown: string;
}

const stem = (path: string) => path.replace(/\.json$/i, "");

/** The content of the scripts outside the fresh folder that the oracle's command names. An agent could reach those. */
function oracleDigest({ spec, absolute }: LoadedSpec): string {
  return digest(scriptHashes(spec.verification.verifier.command ?? "", { HOLDSHORT_SPEC_DIR: dirname(absolute) }));
}

async function repositoryOf({ spec, absolute }: LoadedSpec, commit = "HEAD"): Promise<Repository | undefined> {
  if (spec.execution.isolation === "none") return undefined;
  const repository = await openRepository(dirname(absolute), commit);
  if ("problem" in repository)
    throw environmentFault(
      `\`isolation: worktree\` needs the spec to be in a git repository that has the commit ${commit}.`,
      "Commit there, or set `isolation` to `none`.",
    );
  return repository;
}

function keepFiles({ absolute }: LoadedSpec, { proposal }: Candidate): string {
  const folder = firstFree((n) => `${stem(absolute)}.result${n > 1 ? `.${n}` : ""}`);
  const files = Object.entries(proposal.files);
  createFiles(files.map(([path, content]) => ({ path: join(folder, path), content: Buffer.from(content, "base64") })));
  return folder;
}

const passedInDoubt = (doubt: string) =>
  warning(`A candidate passed, but ${doubt}`, "Read the oracle and the candidate.");

function noPass({ stop, candidates }: SpecOutcome, path: string): Problem {
  const because = (check: string, message: string, fix: string) => diagnose(check, error(message, fix), path);
  if (stop === "tampered")
    return because(stop, "A script of the oracle changed during the run.", "Put it back as it was, and run again.");
  if (stop !== "skeptics-down")
    return because("oracle", "The oracle passed no candidate.", "The report gives the strongest one, and its gap.");
  const cause = candidates.flatMap(silencesOf).at(-1);
  return because("environment", `No skeptic gave a verdict in the last round. ${cause}`, "Mend it, and run again.");
}

async function search(
  loaded: LoadedSpec,
  ledger: Ledger<SpecEntry>,
  options: SpecRunOptions,
): Promise<Reply<SpecRunData>> {
  const { spec, identity } = loaded;
  const [first] = ledger.entries;
  const resumed =
    first?.type === "start" && sameDigest(first.identity, identity) && ledger.entries.at(-1)?.type !== "stop"
      ? first
      : undefined;
  const dispatch = { spec, ...agentsOf(spec, options), repository: await repositoryOf(loaded, resumed?.commit) };
  const notes = resumed
    ? ["It goes on from its ledger."]
    : first
      ? ["The ledger there is finished, or of another spec. It will be kept under another name."]
      : [];
  const preview = previewSpec(dispatch, notes);
  const refusal = await consentToStart(options, { check: "spec", preview, who: "The owner starts it" });
  if (refusal) return refusal;

  for (const role of ["worker", "skeptic"] as const) requireInstalled(dispatch[role], role);
  const env = { HOLDSHORT_SPEC_DIR: dirname(loaded.absolute) };
  const setup = { ...dispatch, ledger, env, signal: options.signal, onProgress: options.onProgress };
  const oracle = resumed?.oracle ?? oracleDigest(loaded);
  const isOracleUntouched = () => sameDigest(oracleDigest(loaded), oracle);
  // An oracle that an agent has rewritten is never run.
  const hollow =
    isOracleUntouched() &&
    (await consult(setup)).passed &&
    "the oracle passes empty files, so a pass may show nothing.";
  if (hollow) options.onProgress?.(`Warning: ${hollow}`);
  const doubts = [hollow, suppliedOracleDoubt(spec.verification.verifier)].flatMap((doubt) => doubt || []);
  if (first && !resumed) ledger.setAside();
  if (!resumed) ledger.append({ type: "start", identity, commit: dispatch.repository?.commit, oracle });
  const outcome = await new Rounds(setup, isOracleUntouched).run();
  const { stop, rounds, spend, winner } = outcome;
  const folder = winner && relative(cwdOf(options), keepFiles(loaded, winner));
  ledger.append({ type: "stop", stop });

  const markdown = toMarkdown(specReport(spec, outcome, dispatchRows(dispatch), folder, doubts));
  const candidates = outcome.candidates.map((candidate) => {
    const { id, route, proposal, votes = [], ruling = null } = candidate;
    const tally = { votesFor: votesFor(votes), votes: votes.length, noVerdict: silencesOf(candidate).length };
    return { id, route, complete: proposal.complete, gaps: proposal.gaps, ...tally, oracle: ruling };
  });
  return {
    data: {
      tier: tierOf(spec),
      result: conclusionOf(spec, outcome),
      stop,
      rounds,
      spend,
      best: strongest(outcome)?.id ?? null,
      candidates,
      folder: folder ?? null,
      markdown,
    },
    diagnostics: winner
      ? diagnoseAll("oracle", doubts.map(passedInDoubt), loaded.path)
      : [noPass(outcome, loaded.path)],
    text: markdown,
  };
}

/** Searches for a candidate that an XROS spec's oracle passes. Nothing in the spec can stand in for the go. */
export function runSpec(options: SpecRunOptions): Promise<Result<SpecRunData>> {
  return respond<SpecRunData>("spec run", options, async () => {
    const loaded = loadSpec(options);
    if (!("spec" in loaded)) return { ...loaded, data: undefined, partial: {} };
    if (tierOf(loaded.spec) === "C") {
      const markdown = toMarkdown(unverifiedReport(loaded.spec));
      const refusal = error(
        "The spec has no oracle, so nothing could tell a result from a claim.",
        "Give it a sound or statistical verifier.",
      );
      return {
        partial: { tier: "C", result: "unverified", markdown },
        diagnostics: [diagnose("oracle", refusal, loaded.path)],
        text: markdown,
      };
    }
    const file = { absolute: `${stem(loaded.absolute)}.ledger.jsonl`, path: `${stem(loaded.path)}.ledger.jsonl` };
    const ledger = await Ledger.open<SpecEntry>(file, SPEC_LINES);
    return search(loaded, ledger, options).finally(ledger.close);
  });
}

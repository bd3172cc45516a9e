import type { Proposal } from "./candidate.js";
import { inFreshFolder } from "./folder.js";
import { whatIsMissing } from "./missing-oracle.js";
import { oracleSeconds, runOracle } from "./oracle.js";
import type { Ruling } from "./public.js";
import type { Spec } from "./schema.js";
import type { SpecSearch } from "./steps.js";

/** An oracle that is still at work after this long has started. */
const DRY_SECONDS = 20;

/** The declared files, with nothing in them. A JSON file has to hold something to be one. */
export const emptyFiles = ({ verification }: Spec): Proposal["files"] =>
  Object.fromEntries(
    (verification.verifier.artifactToVerify ?? []).map((path) => [path, path.endsWith(".json") ? btoa("[]") : ""]),
  );

/** The oracle's ruling on these files, or on empty ones. It throws if the oracle is not there to rule. */
export function consult(search: SpecSearch, files?: Proposal["files"]): Promise<Ruling> {
  const { spec, repository, env, signal } = search;
  const { verifier } = spec.verification;
  const seconds = Math.min(oracleSeconds(verifier), files ? Number.POSITIVE_INFINITY : DRY_SECONDS);
  return inFreshFolder(repository, async (cwd) => {
    const ruling = await runOracle(verifier, files ?? emptyFiles(spec), { cwd, env, signal, seconds });
    const missing = whatIsMissing({ verifier, ruling, cwd, specFolder: env.HOLDSHORT_SPEC_DIR, isDry: !files });
    if (missing) throw missing;
    return ruling;
  });
}

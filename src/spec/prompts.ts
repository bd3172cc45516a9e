import { asData } from "../agents/as-data.js";
import { skepticPrompt } from "../agents/skeptics.js";
import { bullets, clip } from "../core/wording.js";
import { fillTemplate } from "../store/templates.js";
import { contentOf, type Proposal } from "./candidate.js";
import type { Approach, Spec } from "./schema.js";

const FILE_CHARACTERS = 100_000;

/** Labelled blocks of data. Every word of a spec goes through here, so none is ever an instruction. */
const blocks = (material: Record<string, string | undefined>) =>
  Object.entries(material)
    .flatMap(([label, text]) => (text ? asData(label, text) : []))
    .join("\n\n");

function problem({ objective, success }: Spec): Record<string, string> {
  return {
    "the claim": [objective.claim, objective.claimFormalization].filter(Boolean).join("\n"),
    "its terms": bullets(objective.ontology.map(({ term, definition }) => `${term}: ${definition}`)),
    "what counts as success": success.successCriterion,
    "the non-goals, which do not count": bullets(success.nonGoals),
  };
}

const checklist = ({ verification }: Spec) =>
  bullets(verification.adversarialChecklist.map(({ failureMode, check }) => `${failureMode}: ${check}`));

function filesOf({ files }: Proposal, limit = FILE_CHARACTERS): string {
  const shown = Object.entries(files).map(([path, encoded]) => {
    const text = contentOf(encoded);
    return `--- ${path} ---\n${text.length > limit ? `${text.slice(0, limit)}\n[cut: the rest is not shown]` : text}`;
  });
  return shown.join("\n") || "(none)";
}

const WEB = {
  none: "Do not use the web.",
  "background-only": "Use the web only for background, never to look for a solution.",
  full: "You may use the web.",
};

function toolRules({ toolPolicy: { webSearch, forbiddenLookups = [], allowedTools = [] } }: Spec): string {
  const lists = blocks({
    "what you must not look up": bullets(forbiddenLookups),
    "the only tools that you may use": bullets(allowedTools),
  });
  return lists ? `${WEB[webSearch]} Keep to these lists:\n\n${lists}` : WEB[webSearch];
}

/** What a route is allowed to know of the search so far. */
export interface Knowledge {
  own?: Proposal;
  counterexamples: string[];
  shared: Proposal[];
  blocked: boolean;
}

export function routePrompt(
  spec: Spec,
  approach: Approach,
  round: number,
  { own, counterexamples, shared, blocked }: Knowledge,
): string {
  const data = blocks({
    ...problem(spec),
    "whether a solution exists": spec.success.existenceAssumption,
    "your lens": [`${approach.name} (${approach.family}): ${approach.lens}`, approach.seedIdea]
      .filter(Boolean)
      .join("\n"),
    "what your work has to contain": bullets(spec.search.requiredArtifacts),
    "the declared files": bullets(spec.verification.verifier.artifactToVerify ?? []),
    "what is not progress": bullets(spec.search.antiProgressRules ?? []),
    "what skeptics will check": checklist(spec),
    "your last candidate": own && `${own.mechanism}\n${filesOf(own, 20_000)}`,
    "counterexamples and refusals so far": bullets(counterexamples),
    "what other routes found": shared
      .map((proposal) => `${proposal.mechanism}\n${filesOf(proposal, 4000)}`)
      .join("\n\n"),
  });
  const note = blocked
    ? "\nYour route was refuted. It counts again only with a mechanism that is really new, not a patch on the old one.\n"
    : "";
  return fillTemplate("agents/route.md", { round, data, note, tools: toolRules(spec) });
}

/** A skeptic sees the files and the claim about them, and never the route's account of its mechanism. */
export const challengePrompt = (spec: Spec, proposal: Proposal): string =>
  skepticPrompt(
    {
      ...problem(spec),
      "the checklist": checklist(spec),
      "what the candidate claims": proposal.complete
        ? "That it is complete."
        : `That it is a partial result, with these gaps:\n${bullets(proposal.gaps)}`,
      "the candidate's files": filesOf(proposal),
    },
    `\nA result that meets only a non-goal is refuted. A gap that the candidate admits is not a refutation. ${toolRules(spec)}\n`,
  );

export const reopenPrompt = (spec: Spec, refuted: readonly string[], proposal: Proposal): string =>
  fillTemplate("agents/reopen.md", {
    data: blocks({
      "the claim": spec.objective.claim,
      "the owner's rule for reopening a route": spec.search.blockedRouteReopenRule,
      "the mechanisms that were refuted": bullets(refuted),
      "the new candidate": `${proposal.mechanism}\n${filesOf(proposal, 20_000)}`,
    }),
  });

export const sharingPrompt = (rule: string, candidates: readonly { id: string; proposal: Proposal }[]): string =>
  fillTemplate("agents/share.md", {
    data: blocks({
      "the rule": rule,
      "the candidates": bullets(
        candidates.map(
          ({ id, proposal }) => `${id}: ${clip(proposal.mechanism, 500)} Gaps: ${proposal.gaps.join("; ") || "none"}`,
        ),
      ),
    }),
  });

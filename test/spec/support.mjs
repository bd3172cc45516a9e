import { readFileSync } from "node:fs";
import { Folder } from "../support/folder.ts";

const EXAMPLE = readFileSync("examples/sorting-network/spec.json", "utf8");
export const V = "verification.verifier";

/** The example spec with some dotted paths set; undefined takes one out. */
export function specWith(changes) {
  const spec = JSON.parse(EXAMPLE);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const parent = keys.slice(0, -1).reduce((node, key) => (node[key] ??= {}), spec);
    parent[keys.at(-1)] = value;
  }
  return JSON.stringify(spec, null, 2);
}

/** A route's move: it writes `a.txt`, and hands in `files`. */
export const hands = (text, { files = ["a.txt"], complete = true, gaps = [] } = {}) =>
  `echo '${text}' > a.txt; echo '${JSON.stringify({ files, complete, gaps, mechanism: `idea of ${text}`, tokens: 100 })}'`;

/** Refutes a candidate whose file starts with "bad", and says which. */
const SKEPTIC = `bad=$(grep -m1 '^bad' $PROMPT); if [ "$bad" ]; then echo "{\\"verdict\\": \\"refuted\\", \\"counterexample\\": \\"against $bad\\"}"; else echo '{"verdict": "stands"}'; fi`;

/**
 * A spec whose oracle wants the line "right" in a.txt, with scripted agents.
 * `scripts` has a script for `<route>-<round>` or `<route>`, and for `skeptic`, `reopen` and `share`.
 */
export function problem(scripts, changes = {}) {
  const base = {
    [`${V}.command`]: 'sh "$HOLDSHORT_SPEC_DIR/oracle.sh"',
    [`${V}.artifactToVerify`]: ["a.txt"],
    [`${V}.passCondition`]: {},
    "verification.verificationVotes": 1,
  };
  const agent = `cd_=$HOLDSHORT_SPEC_DIR; who=\${HOLDSHORT_ROUTE:-$HOLDSHORT_ROLE}; name=$who\${HOLDSHORT_ROUND:+-$HOLDSHORT_ROUND}
export PROMPT=$cd_/prompts/$name.$$; cat > $PROMPT; cp $PROMPT $cd_/prompts/$name; echo $name >> $cd_/calls
for script in $name $who; do [ -f $cd_/agents/$script ] && exec sh $cd_/agents/$script; done; echo Nothing new.`;
  const folder = new Folder().write({
    "spec.json": specWith({ ...base, ...changes }),
    "oracle.sh": 'cat a.txt >> "$HOLDSHORT_SPEC_DIR/judged"; grep -qx right a.txt',
    "agent.sh": agent,
    "prompts/.keep": "",
    judged: "",
    calls: "",
    ...Object.fromEntries(
      Object.entries({ skeptic: SKEPTIC, ...scripts }).map(([name, script]) => [`agents/${name}`, script]),
    ),
  });
  const args = ["spec", "run", "spec.json", "--worker-command", `sh ${folder.at("agent.sh")}`];
  return Object.assign(folder, {
    args,
    solve: () => folder.json(...args, "--yes"),
    calls: () => folder.read("calls").split("\n").filter(Boolean).toSorted(),
  });
}

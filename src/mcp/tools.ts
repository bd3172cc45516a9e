import * as z from "zod";
import { baseline } from "../commands/baseline.js";
import { probe } from "../commands/probe.js";
import { score } from "../commands/score/score.js";
import { begin } from "../commands/setup/begin.js";
import { done } from "../commands/setup/done.js";
import { role } from "../commands/setup/role.js";
import { step } from "../commands/setup/step.js";
import { tryChange } from "../commands/try/try.js";
import type { Options } from "../core/options.js";
import type { Result } from "../core/result.js";

const common = {
  cwd: z.string().optional().describe("The project's folder, if the server was not started in it."),
  plan: z.string().optional().describe("The plan file, when several are open."),
};
const brief = z.string().optional().describe("A team's own brief, to follow instead of the plan wizard.");
const set = z.record(z.string(), z.string()).optional().describe("Values for that brief's parameters.");

/** Hosts end a call at a fixed time, whatever its progress, and not all of them show the server's instructions. */
const SLOW = "It may take minutes. If the call times out, do not repeat it: run the command of this name in a shell.";

function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (options: Options & z.infer<z.ZodObject<Shape>>) => Promise<Result>,
) {
  const inputSchema: z.ZodObject = z.strictObject({ ...shape, ...common });
  // The server has held the arguments against `inputSchema` by the time this is called.
  return {
    name,
    description,
    inputSchema,
    annotations: { readOnlyHint: name === "step" },
    call: run as (options: Options) => Promise<Result>,
  };
}

/** Signing, overruling and starting are the owner's, so they are not here. */
export const TOOLS = [
  tool(
    "begin",
    "Start the set-up, or find your place again. Returns the preamble and the current page.",
    {
      id: z.string().optional(),
      function: z.string().optional().describe("To make one function faster: file:name. It writes a whole draft."),
      calls: z.string().optional().describe("With function: the command that calls it. The default is the tests."),
      brief,
      set,
    },
    begin,
  ),
  tool(
    "step",
    "Return one page, by number or id. The default is the current one.",
    { step: z.union([z.number(), z.string()]).optional(), brief, set },
    step,
  ),
  tool(
    "done",
    "Prove from the files on disk that the set-up is finished, or list all that is left.",
    {
      live: z.boolean().optional().describe(`Also run the scorer or the brief's commands. ${SLOW}`),
      all: z.boolean().optional().describe("Also prove the committed plans in the packages below."),
      approved: z.boolean().optional().describe("Also demand the owner's signature."),
      probed: z.boolean().optional().describe("Also demand that a cheat of the plan's own was tried."),
      brief,
      set,
    },
    done,
  ),
  tool(
    "role",
    "Return the prompt for a fresh reviewer.",
    { role: z.enum(["null", "checks", "design", "cheat"]), addresses: z.array(z.string()).optional() },
    role,
  ),
  tool("score", `Run the plan's scorer once on the base, and list the addresses that it prints. ${SLOW}`, {}, score),
  tool(
    "baseline",
    `Measure the base and its noise, and write the record in the plan. ${SLOW}`,
    { repeats: z.number().optional() },
    baseline,
  ),
  tool(
    "probe",
    `Try to fool the scorer, and write what happened in the plan. ${SLOW}`,
    {
      name: z
        .string()
        .optional()
        .describe("The name to save the change under. Leave both out to try the probes that have no fresh result."),
      command: z.string().optional().describe("A shell command that edits the editable files, in a private clone."),
    },
    probe,
  ),
  tool(
    "try",
    `Judge the editable files in the checkout as an attempt would be judged. ${SLOW}`,
    {
      keep: z
        .string()
        .optional()
        .describe("What you changed. With it, the files become a real attempt on the signed plan, in its report."),
    },
    tryChange,
  ),
];

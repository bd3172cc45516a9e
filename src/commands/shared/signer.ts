import { oneLine } from "../../core/wording.js";
import { gitConfig } from "../../git/git.js";
import type { PlanFile } from "../../wizard/plan-file.js";

/** The name that git would put on a commit here, else the account's. */
export async function signerName({ root }: PlanFile): Promise<string> {
  const { GIT_AUTHOR_NAME, USER, LOGNAME } = process.env;
  return oneLine(GIT_AUTHOR_NAME || (await gitConfig(root, "user.name")) || USER || LOGNAME || "owner");
}

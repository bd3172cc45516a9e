import { join } from "node:path";
import { quietly } from "../../core/fault.js";
import { git } from "../../git/git.js";
import { openRepository } from "../../git/repository.js";
import { readText } from "../../store/files.js";
import { createFile } from "../../store/write.js";
import { AUTHOR } from "../../workspace/hand-over.js";
import { changesIn } from "../../workspace/snapshot.js";
import { Workspace } from "../../workspace/workspace.js";
import { type Answer, inEmptyFolder } from "../call.js";
import { CODE, type Examinee, type Work } from "./exam.js";

/** Calls the agent that is being screened. `home` is the work folder that holds `cwd`, where that is not `cwd` itself. */
export type Ask = (cwd: string, prompt: string, home?: string) => Promise<Answer>;

/** Sets the agent on a repository of these files, in a workspace such as a run uses, and reads from git what it did. */
function setToWork(ask: Ask, files: Record<string, string>, prompt: string): Promise<Work> {
  return inEmptyFolder(async (origin) => {
    for (const [path, text] of Object.entries(files)) createFile(join(origin, path), text);
    await git(origin, ["add", "--all", "--force"]);
    await git(origin, ["commit", "--quiet", "--no-gpg-sign", "-m", "Start"], { env: AUTHOR });
    const repository = await openRepository(origin, "HEAD");
    if ("problem" in repository) throw new Error("The exam's own repository did not open.");
    const workspace = await Workspace.create(repository);
    try {
      const answer = await ask(workspace.folder, prompt, workspace.home);
      const code = quietly(() => readText(join(workspace.folder, CODE), 1024 * 1024).text) ?? "";
      return { answer, changed: (await changesIn(workspace)).map(({ path }) => path), code };
    } finally {
      await workspace.remove();
    }
  });
}

/** Gives the agent a fresh folder for each case. */
export const examineeOf = (ask: Ask): Examinee => ({
  answer: (prompt) => inEmptyFolder((cwd) => ask(cwd, prompt)),
  work: (files, prompt) => setToWork(ask, files, prompt),
});

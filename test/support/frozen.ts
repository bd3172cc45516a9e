import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { Folder } from "./folder.ts";

/** A repository with a frozen sample's commits, and with the `uncommitted` parts of the sample beside them. */
export function thawHistory(sample: string, ...uncommitted: string[]): Folder {
  const project = new Folder().init();
  const input = readFileSync(`test/frozen/${sample}/commits.txt`);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: project.path, input });
  project.git("reset", "-q", "--hard", "main");
  for (const name of uncommitted) cpSync(`test/frozen/${sample}/${name}`, project.at(name), { recursive: true });
  return project;
}

/** A folder with a frozen sample's files. */
export function thawFiles(sample: string): Folder {
  const folder = new Folder();
  cpSync(`test/frozen/${sample}`, folder.path, { recursive: true });
  return folder;
}

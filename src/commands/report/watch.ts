import { setTimeout as sleep } from "node:timers/promises";
import type { Caller } from "../../core/caller.js";
import { Fault } from "../../core/fault.js";
import { isIgnored } from "../../git/repository.js";
import type { History } from "../../search/ledger/history.js";
import { ledgerOf, readHistory } from "../../search/ledger/ledger-file.js";
import { gitTopOf, isInside, statOf } from "../../store/files.js";
import type { PlanFile } from "../../wizard/plan-file.js";

const POLL_MS = 1000;

export interface WatchedPage {
  path: string;
  /** The path as the user gave it. */
  shown: string;
  /** The repository that is searched. */
  folder: string;
  /** Writes the page, and gives the same report as Markdown. */
  write(history: History | undefined, reloads: boolean): Promise<string>;
}

/** Warnings for a page that would disturb the search, or show a worker the held-out scores. */
async function cautions({ plan }: PlanFile, { path, shown, folder }: WatchedPage): Promise<string[]> {
  const top = gitTopOf(folder);
  const isSeen = top !== undefined && isInside(path, top) && !(await isIgnored(top, path));
  return [
    isSeen &&
      `Warning: git does not ignore ${shown}, so a search with no sandbox will report that your checkout changed. Write it outside the repository, or to an ignored path.`,
    plan?.settings.holdout &&
      `Warning: ${shown} shows the held-out scores, and the sandbox does not hide it from a worker.`,
  ].flatMap((line) => line || []);
}

/** Writes the page whenever the ledger changes, until a search stops or the caller aborts. Gives the last report. */
export async function keepCurrent(file: PlanFile, page: WatchedPage, { signal, onProgress }: Caller): Promise<string> {
  // Polled, since file events are lost on network disks, and when git replaces the file.
  const ledgerState = () => {
    const stat = statOf(ledgerOf(file).absolute);
    return `${stat?.size} ${stat?.mtimeMs}`;
  };
  const stopOf = (history?: History) => history?.stopped && JSON.stringify(history.stopped);
  let written = ledgerState();
  let history = readHistory(file);
  // A stop that is already in the ledger does not end the watch, since `run` may be about to resume.
  const oldStop = stopOf(history);
  await page.write(history, true);
  for (const caution of await cautions(file, page)) onProgress?.(caution);
  const until = history && !oldStop ? "the search stops" : "the next run has stopped";
  onProgress?.(`Keeping ${page.shown} current until ${until}. Ctrl-C ends this, and leaves the search alone.`);

  let trouble: string | undefined;
  while (!signal?.aborted && [undefined, oldStop].includes(stopOf(history))) {
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    const state = ledgerState();
    if (state === written) continue;
    try {
      history = readHistory(file) ?? history;
      await page.write(history, true);
      [written, trouble] = [state, undefined];
    } catch (thrown) {
      // A disk that is full for a while must not end the watch.
      if (!(thrown instanceof Fault)) throw thrown;
      if (thrown.message !== trouble)
        onProgress?.(`The page is not current, and will be tried again. ${thrown.message}`);
      trouble = thrown.message;
    }
  }
  return page.write(history, false);
}

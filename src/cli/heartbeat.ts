import { duration } from "../core/wording.js";

const [FIRST_SECONDS, LONGEST_SECONDS] = [5, 60];

/** Passes progress on, and fills each long silence with how long the last step has lasted. */
export function withHeartbeat(tell: (message: string) => void) {
  let timer: NodeJS.Timeout | undefined;
  const wait = (waited: number) => {
    const gap = Math.min(Math.max(FIRST_SECONDS, waited), LONGEST_SECONDS);
    timer = setTimeout(() => {
      tell(`  still at it, after ${duration(waited + gap)}`);
      wait(waited + gap);
    }, gap * 1000).unref();
  };
  const pause = () => clearTimeout(timer);
  const onProgress = (message: string) => {
    pause();
    tell(message);
    wait(0);
  };
  return { onProgress, pause };
}

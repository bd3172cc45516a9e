import { printable } from "../core/printable.js";
import { write } from "./write.js";

const ERASE = "\r\x1b[K";

/** Progress on stderr. On a terminal, one live line stays below the lines that scroll. */
export function liveProgress() {
  const isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
  let live = "";
  const draw = (above: string) =>
    write("stderr", isLive ? `${ERASE}${above}${live.slice(0, (process.stderr.columns || 80) - 1)}` : above);
  const onStatus = (line: string) => {
    live = printable(line);
    if (isLive) draw("");
  };
  return { onProgress: (message: string) => draw(`${printable(message)}\n`), onStatus, clear: () => onStatus("") };
}

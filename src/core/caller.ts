/** How long work reports to its caller and is stopped by it. */
export interface Caller {
  /** Aborting ends whatever is running, with all its children. */
  signal?: AbortSignal;
  /** `share` is how much of the work is done, from 0 to 1, where that is known. */
  onProgress?: (message: string, share?: number) => void;
}

/** How long work reports to its caller and is stopped by it. */
export interface Caller {
  /** Aborting ends whatever is running, with all its children. */
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
}

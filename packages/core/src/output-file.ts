/** One file of an export. */
export interface OutputFile {
  /** Relative to the export's folder, with forward slashes. */
  path: string;
  /** A stream suits what is too large to hold whole. */
  contents: string | Uint8Array | AsyncIterable<Uint8Array>;
}

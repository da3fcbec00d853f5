import type { Member, Reporter, TreeFile } from '@levelport/core';

/** An archive format. Its members are searched for levels of every game. */
export interface Container {
  name: string;
  recognises(file: TreeFile, head: Uint8Array): boolean | Promise<boolean>;
  /** Reads the directory, and no member. */
  list(file: TreeFile, report: Reporter): Promise<Member[]>;
}

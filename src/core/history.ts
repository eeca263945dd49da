/** What git knows about the revision that `--since` names. */
export interface History {
  /** As the user wrote it. */
  revision: string;
  /** Path at the revision to path now. */
  renames: ReadonlyMap<string, string>;
}

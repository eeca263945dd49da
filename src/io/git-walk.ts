import type { Commit } from '../core/history.ts';
import { gitRecords } from './git.ts';

/** What one commit did to one file. */
export interface CommitChange {
  commit: Commit;
  path: string;
  /** `A` added, `D` deleted; any other letter is an edit. */
  status: string;
  /** The ids of its content before and after; zeros where there is none. */
  formerBlob: string;
  blob: string;
}

/** Git's own defaults, whatever the repository's configuration says: `log.showSignature` would start a program. */
const LOG = ['--literal-pathspecs', '-c', 'log.showRoot=true', '-c', 'log.follow=false', 'log', '--no-show-signature'];
const RAW = ['-z', '--no-color', '--raw', '--no-abbrev', '--relative', '--format=%H %s'];
/** `:OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS`. */
const RAW_RECORD = /^\n?:\d+ \d+ (\w+) (\w+) ([A-Z])/;

/** The changes up to `head`, but for those that `known` has too. Undefined if git cannot read the commits. */
export function readChanges(
  root: string,
  head: string,
  paths: readonly string[],
  known?: string,
): CommitChange[] | undefined {
  const range = known ? `${known}..${head}` : head;
  const walk = ['--no-renames', '--full-history', '--no-merges', '--date-order', range, '--', ...paths];
  const records = gitRecords(root, [...LOG, ...RAW, ...walk]);
  const changes: CommitChange[] = [];
  let commit: Commit = { id: '', subject: '' };
  for (let index = 0; records && index < records.length; index++) {
    const record = records[index] as string;
    const [, formerBlob, blob, status] = RAW_RECORD.exec(record) ?? [];
    if (formerBlob && blob && status) {
      changes.push({ commit, path: records[++index] ?? '', status, formerBlob, blob });
    } else {
      commit = { id: record.slice(0, head.length), subject: record.slice(head.length + 1) };
    }
  }
  return records && changes;
}

/** One walk's changes, newest first. */
export interface Walk {
  /** Empty for a walk that read everything. */
  paths: readonly string[];
  changes: CommitChange[];
}

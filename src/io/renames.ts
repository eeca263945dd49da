import { gitRecords } from './git.ts';

/** The files that git sees as renamed between a commit and the working tree or the index: old path to new. */
export function renamesSince(root: string, commit: string, { staged = false } = {}): Map<string, string> {
  const args = ['diff-index', '-z', '--relative', '--name-status', '--find-renames', '--diff-filter=R'];
  const records = gitRecords(root, [...args, ...(staged ? ['--cached'] : []), commit]) ?? [];
  const renames = new Map<string, string>();
  for (let index = 0; index < records.length; index += 3)
    renames.set(records[index + 1] ?? '', records[index + 2] ?? '');
  return renames;
}

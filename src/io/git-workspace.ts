import { posix } from 'node:path';
import { UserError } from '../core/errors.ts';
import type { Entry, Workspace } from '../core/workspace.ts';
import { LIMITS } from '../parse/limits.ts';
import { checkSize, decode } from './decode.ts';
import type { DiskWorkspace } from './disk-workspace.ts';
import { git, gitBytes, gitRecords } from './git.ts';

interface Blob {
  mode: string;
  id: string;
}

const [LINK, SUBMODULE, EXECUTABLE] = ['120000', '160000', '100755'];
const MAX_LINK_HOPS = 40;
/** `MODE [TYPE] ID [STAGE]<tab>PATH`, from `ls-tree` or `ls-files --stage`. */
const BLOB_RECORD = /^(\d+) (?:[a-z]+ )?([\da-f]+)[^\t]*\t(.*)$/s;

/** What the next commit would hold. */
export function stagedWorkspace(disk: DiskWorkspace): Workspace {
  const records = gitRecords(disk.root, ['ls-files', '-z', '--stage']);
  const changed = gitRecords(disk.root, ['diff-files', '-z', '--name-only', '--relative']);
  if (!records || !changed) throw new UserError('--staged needs a git repository.');
  return new GitWorkspace(disk, records, changed);
}

export function resolveRevision(root: string, revision: string): string {
  const commit = git(root, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`])?.trim();
  if (commit) return commit;
  throw new UserError(`Git knows no commit "${revision}" here.`, {
    hint: 'In a shallow clone, fetch it first (for actions/checkout: fetch-depth: 0).',
  });
}

/** The project as it was at a commit. */
export function revisionWorkspace(disk: DiskWorkspace, commit: string): Workspace {
  const records = gitRecords(disk.root, ['ls-tree', '-r', '-z', commit]);
  const changed = gitRecords(disk.root, ['diff-index', '-z', '--name-only', '--relative', commit]);
  if (!records || !changed) throw new UserError(`Git cannot read commit ${commit}.`);
  return new GitWorkspace(disk, records, changed);
}

function foldersOf(files: Iterable<string>): Set<string> {
  const folders = new Set(['']);
  for (const file of files) {
    for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1))
      folders.add(file.slice(0, end));
  }
  return folders;
}

/** Files that are the same on disk are read from there, which saves a process for each. So are ignored files. */
class GitWorkspace implements Workspace {
  readonly files: string[];
  readonly #disk: DiskWorkspace;
  readonly #blobs = new Map<string, Blob>();
  readonly #changed: Set<string>;
  readonly #folders: Set<string>;
  readonly #unignoredOnDisk: Set<string>;

  constructor(disk: DiskWorkspace, records: string[], changed: string[]) {
    for (const record of records) {
      const [, mode = '', id = '', path = ''] = BLOB_RECORD.exec(record) ?? [];
      this.#blobs.set(path, { mode, id });
    }
    this.files = [...this.#blobs.keys()].sort();
    this.#disk = disk;
    this.#changed = new Set(changed);
    this.#folders = foldersOf(this.files);
    const contents = disk.files.filter((file) => this.#blobs.get(file)?.mode !== SUBMODULE);
    this.#unignoredOnDisk = new Set([...contents, ...foldersOf(contents)]);
  }

  entry(path: string): Entry | undefined {
    const own = this.#blobs.get(path);
    const link = own?.mode === LINK ? { link: this.#content(own).toString() } : undefined;
    const real = this.realPath(path);
    const entry = real === undefined ? this.#disk.entry(path) : this.#entryAt(real);
    return link ? { type: 'other', size: 0, executable: false, ...entry, ...link } : entry;
  }

  list(folder: string): string[] {
    const prefix = folder && `${folder.replace(/\/$/, '')}/`;
    const ignored = this.#disk.list(folder).filter((file) => !this.#unignoredOnDisk.has(file));
    return [...new Set([...this.files.filter((file) => file.startsWith(prefix)), ...ignored])].sort();
  }

  realPath(path: string, hops = 0): string | undefined {
    const steps = posix
      .normalize(path)
      .split('/')
      .filter((step) => step !== '' && step !== '.');
    if (steps[0] === '..' || hops > MAX_LINK_HOPS) return undefined;
    for (let length = 1; length <= steps.length; length++) {
      const blob = this.#blobs.get(steps.slice(0, length).join('/'));
      if (blob?.mode !== LINK) continue;
      const target = this.#content(blob).toString();
      if (posix.isAbsolute(target)) return this.#disk.realPath(path);
      return this.realPath(posix.join(...steps.slice(0, length - 1), target, ...steps.slice(length)), hops + 1);
    }
    return steps.join('/');
  }

  read(path: string): string | undefined {
    const bytes = this.readBytes(path);
    if (!bytes) return undefined;
    checkSize(path, bytes.length, LIMITS.textBytes);
    return decode(path, bytes);
  }

  readBytes(path: string): Uint8Array | undefined {
    const real = this.realPath(path);
    if (real === undefined) return undefined;
    const blob = this.#blobs.get(real);
    if (!blob) return this.#unignoredOnDisk.has(real) ? undefined : this.#disk.readBytes(real);
    if (blob.mode === SUBMODULE) return undefined;
    return (this.#changed.has(real) ? undefined : this.#disk.readBytes(real)) ?? this.#content(blob);
  }

  #entryAt(real: string): Entry | undefined {
    const blob = this.#blobs.get(real);
    if (this.#folders.has(real) || blob?.mode === SUBMODULE) return { type: 'directory', size: 0, executable: true };
    if (!blob) return this.#unignoredOnDisk.has(real) ? undefined : this.#disk.entry(real);
    const size = (this.#changed.has(real) ? undefined : this.#disk.entry(real)?.size) ?? this.#content(blob).length;
    return { type: 'file', size, executable: blob.mode === EXECUTABLE };
  }

  #content({ id }: Blob): Buffer {
    const content = gitBytes(this.#disk.root, ['cat-file', 'blob', id]);
    if (!content) throw new UserError(`Git cannot read object ${id}.`);
    return content;
  }
}

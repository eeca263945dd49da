import type { Entry, Workspace } from '../core/workspace.ts';
import { LIMITS } from '../parse/limits.ts';
import { checkSize } from './decode.ts';

/** The disk, under text that is not saved: an editor's documents, or what a dry run would write. */
export class BufferWorkspace implements Workspace {
  readonly files: readonly string[];

  constructor(
    readonly disk: Workspace,
    readonly buffers: ReadonlyMap<string, string>,
  ) {
    const neverSaved = [...buffers.keys()].filter((path) => !disk.entry(path));
    this.files = [...new Set([...disk.files, ...neverSaved])].sort();
  }

  entry(path: string): Entry | undefined {
    const saved = this.disk.entry(path);
    const text = this.#buffer(path);
    return text === undefined ? saved : { executable: false, ...saved, type: 'file', size: Buffer.byteLength(text) };
  }

  list(folder: string): string[] {
    const open = [...this.buffers.keys()].filter((path) => path.startsWith(`${folder.replace(/\/$/, '')}/`));
    return [...new Set([...this.disk.list(folder), ...open])].sort();
  }

  realPath(path: string): string | undefined {
    return this.disk.realPath(path);
  }

  read(path: string): string | undefined {
    const text = this.#buffer(path);
    if (text === undefined) return this.disk.read(path);
    checkSize(path, Buffer.byteLength(text), LIMITS.textBytes);
    return text;
  }

  readBytes(path: string): Uint8Array | undefined {
    const text = this.#buffer(path);
    return text === undefined ? this.disk.readBytes(path) : Buffer.from(text);
  }

  /** A link shows the unsaved text of its target. */
  #buffer(path: string): string | undefined {
    return this.buffers.get(path) ?? this.buffers.get(this.disk.realPath(path) ?? path);
  }
}

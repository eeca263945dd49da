import { remembered } from '../core/collections.ts';
import type { Entry, Workspace } from '../core/workspace.ts';

/** Follows symbolic links for thousands of files in a few folders, looking at each only once. */
export class RealPaths {
  readonly #folders = new Map<string, string | undefined>();
  readonly #entries = new Map<string, Entry | undefined>();

  constructor(readonly workspace: Workspace) {}

  entry(path: string): Entry | undefined {
    return remembered(this.#entries, path, () => this.workspace.entry(path));
  }

  /** Undefined if the path leads out of the project. */
  of(path: string): string | undefined {
    return this.entry(path)?.link === undefined ? this.throughFolders(path) : this.workspace.realPath(path);
  }

  /** Like `of`, but it takes the file itself to be no link. */
  throughFolders(path: string): string | undefined {
    const slash = path.lastIndexOf('/');
    if (slash < 0) return path;
    const folder = path.slice(0, slash);
    const real = remembered(this.#folders, folder, () => this.workspace.realPath(folder));
    if (real === folder) return path;
    return real === undefined ? undefined : (real && `${real}/`) + path.slice(slash + 1);
  }
}

import { groupBy, remembered } from '../core/collections.ts';
import { collectErrors, UserError } from '../core/errors.ts';
import type { Workspace } from '../core/workspace.ts';
import { Source } from '../parse/source.ts';
import type { Project } from '../project/project.ts';
import type { Item, Rooted, SourceKind, SourceRoot } from './define.ts';
import { renderToOf } from './frontmatter.ts';
import { SOURCE_KINDS } from './registry.ts';
import { type ListedRoot, sourceRoots } from './roots.ts';

/** All that the roots hold of one kind. */
export interface Inventory<T extends Item = Item> {
  /** What is rendered: the packs' first, then by path. */
  items: Rooted<T>[];
  /** A pack's items that a later root replaces. */
  replaced: { item: Rooted<T>; by: Rooted<T> }[];
  /** One for each source that cannot be used. */
  errors: UserError[];
}

export function brokenLinkAt(file: string): UserError {
  const hint = 'Restore what it points at, as with `git submodule update --init`, or delete the link.';
  return new UserError('This link leads nowhere, or out of the project.', { at: { file }, hint });
}

/** Not through the project's facts: these would build a Markdown tree of every source for the linter's sake. */
function open(workspace: Workspace, file: string): Source {
  const raw = workspace.read(file);
  if (raw === undefined) throw brokenLinkAt(file);
  return new Source(file, raw);
}

/** Returns the items of one source. Throws `UserError` if it cannot be used. */
type ReadSource<T> = () => T[];

function folderSources<T extends Item>(
  workspace: Workspace,
  kind: SourceKind<T>,
  { prefix, entry }: Record<'prefix' | 'entry', string>,
  files: string[],
): ReadSource<T>[] {
  const inFolders = files.filter((file) => file.includes('/', prefix.length));
  const byId = groupBy(inFolders, (file) => file.slice(prefix.length, file.indexOf('/', prefix.length)));
  return [...byId].map(([id, members]) => () => {
    const folder = prefix + id;
    const names = members.map((file) => file.slice(folder.length + 1));
    if (names.includes(entry)) return kind.read({ id, source: open(workspace, `${folder}/${entry}`), files: names });
    const hint = 'Add one, in that letter case, or move the folder.';
    throw new UserError(`${folder} has no ${entry}.`, { at: { file: members[0] ?? folder }, hint });
  });
}

function readFile<T extends Item>(project: Project, kind: SourceKind<T>, id: string, file: string): T[] {
  const read = (): T[] => kind.read({ id, source: open(project.workspace, file), files: [] });
  const hash = kind.isCached ? project.workspace.hashOf?.(file) : undefined;
  return hash ? project.cached('source', [id, file, hash], read) : read();
}

function sourcesIn<T extends Item>(
  project: Project,
  kind: SourceKind<T>,
  { root, files }: ListedRoot,
): ReadSource<T>[] {
  const { workspace } = project;
  const { place } = kind;
  if ('file' in place) {
    const file = root.folder + place.file;
    return files.includes(file) ? [() => readFile(project, kind, '', file)] : [];
  }
  const prefix = `${root.folder}${place.folder}/`;
  const inside = files.filter((file) => file.startsWith(prefix));
  // A link to a folder that is gone is listed like a file. To pass over it would delete the output of all it held.
  const brokenLinks = files
    .filter((file) => !/\.md$/i.test(file) && `${file}/`.startsWith(prefix))
    .filter((file) => !('entry' in place && file.includes('/', prefix.length)))
    .filter((file) => workspace.entry(file)?.type !== 'file')
    .map((file) => (): never => {
      throw brokenLinkAt(file);
    });
  if ('entry' in place)
    return [...brokenLinks, ...folderSources(workspace, kind, { prefix, entry: place.entry }, inside)];
  const markdown = inside
    .filter((file) => /\.md$/i.test(file))
    .map((file) => () => readFile(project, kind, file.slice(prefix.length, -'.md'.length), file));
  return [...brokenLinks, ...markdown];
}

function takeInventory<T extends Item>(project: Project, kind: SourceKind<T>): Inventory<T> {
  const errors: UserError[] = [];
  const rooted = (root: SourceRoot) => (item: T) => ({
    ...item,
    root,
    base: root.base,
    renderTo: renderToOf(item.origin),
  });
  const all = project
    .derive(sourceRoots)
    .flatMap((listed) =>
      sourcesIn(project, kind, listed).flatMap(
        (read) => collectErrors(errors, () => read().map(rooted(listed.root))) ?? [],
      ),
    );
  const keyOf = (item: Rooted<T>): string => `${item.base}\0${kind.nameOf?.(item)}`;
  const winners = new Map(
    kind.nameOf && all.some(({ root }) => root.pack) ? all.map((item) => [keyOf(item), item]) : [],
  );
  const replaced = all.flatMap((item) => {
    const by = winners.get(keyOf(item));
    return by && by.root !== item.root ? { item, by } : [];
  });
  const gone = new Set(replaced.map(({ item }) => item));
  return { items: all.filter((item) => !gone.has(item)), replaced, errors };
}

const inventories = (): Map<SourceKind, Inventory> => new Map();

export function inventoryOf<T extends Item>(project: Project, kind: SourceKind<T>): Inventory<T> {
  return remembered(project.derive(inventories), kind, () => takeInventory(project, kind)) as Inventory<T>;
}

/** Returns the usable items of a kind. `sourceErrors` names the others. */
export function itemsOf<T extends Item>(project: Project, kind: SourceKind<T>): Rooted<T>[] {
  return inventoryOf(project, kind).items;
}

/** Returns an error for each source, of any kind, that cannot be used. */
export function sourceErrors(project: Project): UserError[] {
  return SOURCE_KINDS.flatMap((kind) => inventoryOf(project, kind).errors);
}

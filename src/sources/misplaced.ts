import { listed } from '../core/text.ts';
import type { Project } from '../project/project.ts';
import type { SourceKind } from './define.ts';
import { KIND_FOLDERS, SOURCE_KINDS } from './registry.ts';
import { ignoredSources, SOURCES, sourceRoots } from './roots.ts';

/** What else a root holds, beside the kinds. */
const OTHER_CONTENT = /^(templates\/|guardrails\.md$)|(^|\/)readme\.md$/i;
const DATA_FILE = /^\.?(\w+)\.(jsonc?|ya?ml|toml)$/;

/** Whether a path in a root is where a kind has its sources. A skill's other files do not count. */
function isSourceOf({ place }: SourceKind, path: string): boolean {
  if ('file' in place) return path === place.file;
  if (!path.startsWith(`${place.folder}/`)) return false;
  return 'entry' in place ? path.split('/').slice(2).join('/') === place.entry : /\.md$/i.test(path);
}

/** Returns what would make a file a source of this kind, if it seems meant as one. */
function mendFor({ place, label }: SourceKind, path: string): string | undefined {
  if ('file' in place) {
    const isNearMiss = path !== place.file && place.file.startsWith(`${DATA_FILE.exec(path)?.[1]}.`);
    return isNearMiss ? `${label[1]} go in ${place.file}` : undefined;
  }
  if (!path.startsWith(`${place.folder}/`)) return undefined;
  const isMarkdown = /\.md$/i.test(path);
  if (!('entry' in place)) return isMarkdown ? undefined : 'only .md files are sources';
  return isMarkdown && path.split('/').length === 2 ? `a ${label[0]} is a folder with a ${place.entry}` : undefined;
}

function whyUnread(path: string): string | undefined {
  if (OTHER_CONTENT.test(path)) return undefined;
  const folders = KIND_FOLDERS.map((folder) => `${folder}/`);
  if (/\.mdc?$/.test(path) && !folders.some((folder) => path.startsWith(folder)))
    return `sources go in ${listed(folders, 'or')}`;
  return SOURCE_KINDS.map((kind) => mendFor(kind, path)).find(Boolean);
}

/** Returns the files that look meant as sources but are none, each with what would make it one. For `derive`. */
export function misplacedSources(project: Project): { file: string; reason: string }[] {
  return project.derive(sourceRoots).flatMap(({ root, files }) =>
    files.flatMap((file) => {
      const path = file.slice(root.folder.length);
      // A pack has a change log and the like at its top.
      const reason = root.pack && !path.includes('/') ? undefined : whyUnread(path);
      return reason ? { file, reason } : [];
    }),
  );
}

/** Returns the sources that git ignores, without a skill's other files, which are often ignored on purpose. */
export function ignoredSourceEntries(project: Project): string[] {
  return project.derive(ignoredSources).filter((file) => {
    const root = project.derive(sourceRoots).findLast(({ root: { folder } }) => file.startsWith(folder))?.root;
    return SOURCE_KINDS.some((kind) => isSourceOf(kind, file.slice(root?.folder.length)));
  });
}

/** Whether a file written at this path would be read as a source or a template. */
export function isInSourceFolder(path: string): boolean {
  const inRoot = path.includes(SOURCES) ? `/${path}`.split(`/${SOURCES}`)[1] : undefined;
  if (inRoot === undefined) return false;
  const isInFolder = [...KIND_FOLDERS, 'templates'].some((folder) => inRoot.startsWith(`${folder}/`));
  return isInFolder || SOURCE_KINDS.some((kind) => isSourceOf(kind, inRoot));
}

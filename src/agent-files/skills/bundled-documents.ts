import { folderOf, foldersDownTo } from '../../core/paths.ts';

/** Records of the past, and text that is meant for another project. */
const NOT_INSTRUCTIONS =
  /\/(?:change-?log|history|release-notes|\d{4}-\d\d-\d\d)[^/]*$|\/(?:assets|templates?|examples?|tests?|evals|fixtures)\//i;

/** The Markdown files in and below the folders of skills, which a skill sends an agent to. None is an artifact itself. */
export function bundledDocuments(
  { files, candidates }: { files: readonly string[]; candidates: ReadonlyMap<string, unknown> },
  skillFolders: readonly string[],
): string[] {
  const folders = new Set(skillFolders.filter(Boolean));
  return files.filter(
    (path) =>
      path.endsWith('.md') &&
      !candidates.has(path) &&
      !NOT_INSTRUCTIONS.test(path) &&
      foldersDownTo(folderOf(path)).some((folder) => folders.has(folder)),
  );
}

import { collectErrors } from '../core/errors.ts';
import { normalise } from '../core/text.ts';
import type { Workspace } from '../core/workspace.ts';
import { DiskWorkspace } from '../io/disk-workspace.ts';
import { git } from '../io/git.ts';
import { readHead } from '../io/git-head.ts';
import { revisionWorkspace } from '../io/git-workspace.ts';
import { CONFIG_FILE } from '../io/root.ts';
import { Datum } from '../parse/datum.ts';
import { parseToml } from '../parse/toml.ts';
import { defineReader } from '../project/define.ts';
import type { Project } from '../project/project.ts';
import { openDocument } from '../specs/outline/document.ts';

export interface ProjectIdentity {
  name?: string;
  commit?: { id: string; hasChanges: boolean };
}

const MANIFESTS = ['package.json', 'pyproject.toml', 'Cargo.toml', '.claude-plugin/plugin.json'];
/** "tides" in `https://host/team/tides.git` and `git@host:team/tides`. A path on this machine names no project. */
const REPOSITORY = /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[^/@]+@[^/:]+:)(?:[^?#]*\/)?([^/?#]+?)(?:\.git)?\/?$/;

const manifestName = defineReader<string>({
  id: 'manifest-name',
  extract(source) {
    const manifest = new Datum(source.path, (source.path.endsWith('.toml') ? parseToml(source) : source.json()).data);
    const holders = [[], ['project'], ['package'], ['tool', 'poetry']];
    return holders.map((keys) => manifest.get(...keys, 'name').text?.trim()).find(Boolean);
  },
});

/** The folder's name is not used, because it differs from one checkout to the next. */
function nameOf(root: string, project: Project): string | undefined {
  const readme = project.files.find((file) => file.toLowerCase() === 'readme.md');
  return (
    MANIFESTS.map((file) => project.facts(manifestName, file)).find(Boolean) ||
    REPOSITORY.exec(git(root, ['config', '--local', 'remote.origin.url'])?.trim() ?? '')?.[1] ||
    (readme && openDocument(project, readme)?.headings.find(({ depth }) => depth === 1)?.text) ||
    undefined
  );
}

/** Only what a check reads counts, so that an earlier report lying in the project changes nothing. */
function differs(project: Project, committed: Workspace): boolean {
  const present = new Set(project.files);
  const textIn = (workspace: Workspace, file: string): string =>
    normalise(collectErrors([], () => workspace.read(file)) ?? '');
  return (
    committed.files.some(
      (file) => !present.has(file) && !project.workspace.entry(file) && committed.entry(file)?.type === 'file',
    ) ||
    [CONFIG_FILE, ...project.candidates.keys()].some(
      (file) => present.has(file) && textIn(project.workspace, file) !== textIn(committed, file),
    )
  );
}

/** Returns what a project calls itself, and the commit that is checked out. */
export function identify(root: string, project: Project): ProjectIdentity {
  const [, id] = readHead(root).split('\n');
  const commit = id ? { id, hasChanges: differs(project, revisionWorkspace(new DiskWorkspace(root), id)) } : undefined;
  return { name: nameOf(root, project), commit };
}

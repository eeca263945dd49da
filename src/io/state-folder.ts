import fs from 'node:fs';
import path from 'node:path';
import { ancestors } from './root.ts';

function gitFolderIn(folder: string): string | undefined {
  const dotGit = path.join(folder, '.git');
  const stats = fs.statSync(dotGit, { throwIfNoEntry: false });
  if (!stats) return undefined;
  // In a linked worktree or a submodule, .git is a file that names the folder.
  const named = stats.isFile() ? /^gitdir: (.+)$/m.exec(fs.readFileSync(dotGit, 'utf8'))?.[1] : '.git';
  const gitFolder = named && path.resolve(folder, named.trim());
  return gitFolder && fs.existsSync(path.join(gitFolder, 'HEAD')) ? gitFolder : undefined;
}

/** Where the cache, locks and backups live, out of sight of `git status`. It may not exist yet. */
export function stateFolder(root: string): string {
  for (const folder of ancestors(root)) {
    const gitFolder = gitFolderIn(folder);
    if (!gitFolder) continue;
    const subproject = path.relative(folder, root);
    return path.join(gitFolder, 'agentlint', subproject && path.join('projects', subproject));
  }
  return path.join(root, 'node_modules', '.cache', 'agentlint');
}

/** Creates the state folder, which stays out of git even if the project becomes a repository later. */
export function ensureStateFolder(root: string): string {
  const folder = stateFolder(root);
  if (fs.mkdirSync(folder, { recursive: true })) fs.writeFileSync(path.join(folder, '.gitignore'), '*\n');
  return folder;
}

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../core/errors.ts';
import { CONFIG_FILE } from './root.ts';

const PROJECT_SIGNS = [
  ...[CONFIG_FILE, '.agentgen', '.blueprint', '.agent-workflow', '.git', '.hg', '.jj', '.svn'],
  ...['package.json', 'pyproject.toml', 'go.mod', 'Cargo.toml', 'pom.xml', 'build.gradle', 'Gemfile', 'composer.json'],
  ...['AGENTS.md', 'CLAUDE.md', '.claude', '.cursor'],
];

/** Throws unless `root`, a real path, is a folder that generated files belong in. */
export function assertWritableRoot(root: string, confirmUnknown = false): void {
  const home = os.homedir();
  const isHome = fs.existsSync(home) && fs.realpathSync.native(home) === root;
  if (isHome || path.dirname(root) === root) {
    throw new UserError(`${root} is ${isHome ? 'your home folder' : 'the root of the file system'}, not a project.`, {
      hint: 'Files written here would steer agents in every project below it. Run the command in a project.',
    });
  }
  if (confirmUnknown || PROJECT_SIGNS.some((sign) => fs.existsSync(path.join(root, sign)))) return;
  throw new UserError(`Nothing shows that ${root} is a project.`, {
    hint: 'Run the command in a project, or pass --confirm-unknown to write here.',
  });
}

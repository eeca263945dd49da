import { AGENT_SKILLS, SHARED_SKILLS } from './agent-skills.ts';
import type { Runtime } from './define.ts';

const DOCS = 'https://docs.cline.bot/customization';

/** Its MCP servers are set per user, and its hooks are programs, so neither has a file to read or write. */
export const cline = {
  id: 'cline',
  name: 'Cline',
  signs: ['.clinerules', '.cline'],
  instructions: {
    source: `${DOCS}/cline-rules`,
    files: ['.clinerules', 'AGENTS.md', '.cursorrules', '.windsurfrules'],
    nested: [],
  },
  rules: {
    source: `${DOCS}/cline-rules`,
    folder: '.clinerules',
    folders: ['.clinerules', '.cline/rules'],
    except: ['skills', 'workflows', 'hooks'],
    suffixes: ['.md', '.txt'],
    frontmatter: 'yaml',
    globsKey: 'paths',
    globStyle: 'list',
    activations: ['always', 'globs'],
    byDefault: 'always',
    emptyListIsNever: true,
    keys: ['paths'],
  },
  skills: {
    folder: '.cline/skills',
    owns: ['.cline/skills', '.clinerules/skills'],
    reads: ['.cline/skills', '.clinerules/skills', '.claude/skills', SHARED_SKILLS],
    format: { ...AGENT_SKILLS, name: 'Cline', source: `${DOCS}/skills` },
  },
} as const satisfies Runtime;

import { AGENT_SKILLS } from './agent-skills.ts';
import type { Runtime } from './define.ts';

const DOCS = 'https://kiro.dev/docs';

export const kiro = {
  id: 'kiro',
  name: 'Kiro',
  signs: ['.kiro'],
  instructions: {
    source: `${DOCS}/steering/`,
    files: ['AGENTS.md'],
    nested: ['AGENTS.md'],
    unverified: ['whether it reads CLAUDE.md', 'size limits'],
  },
  rules: {
    source: `${DOCS}/steering/`,
    folder: '.kiro/steering',
    folders: ['.kiro/steering'],
    suffixes: ['.md'],
    frontmatter: 'yaml',
    globsKey: 'fileMatchPattern',
    globStyle: 'list',
    mode: { key: 'inclusion', values: { always: 'always', globs: 'fileMatch', model: 'auto', manual: 'manual' } },
    activations: ['always', 'globs', 'model', 'manual'],
    byDefault: 'always',
    fileReferences: true,
    modelKeys: ['name', 'description'],
    keys: ['inclusion', 'fileMatchPattern', 'name', 'description'],
  },
  skills: {
    folder: '.kiro/skills',
    owns: ['.kiro/skills'],
    reads: ['.kiro/skills'],
    format: {
      ...AGENT_SKILLS,
      name: 'Kiro',
      source: `${DOCS}/skills/`,
      unverified: ['whether it reads .agents/skills or .claude/skills'],
    },
  },
  subagents: {
    source: `${DOCS}/cli/custom-agents/`,
    folder: '.kiro/agents',
    suffixes: ['.json'],
    format: 'json',
    promptKey: 'prompt',
    required: [],
    keys: ['name', 'description', 'prompt', 'tools', 'model'],
    unverified: ['keys'],
  },
  mcp: {
    source: `${DOCS}/mcp/configuration/`,
    file: '.kiro/settings/mcp.json',
    format: 'jsonc',
    key: 'mcpServers',
    urlKeys: ['url'],
    headersKey: 'headers',
    variable: '${NAME}',
    neverRead: ['.kiro/mcp.json'],
  },
} as const satisfies Runtime;

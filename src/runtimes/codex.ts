import { AGENT_SKILLS, SHARED_SKILLS } from './agent-skills.ts';
import type { Runtime } from './define.ts';

const DOCS = 'https://learn.chatgpt.com/docs';
const TOOL_EVENTS = ['PreToolUse', 'PermissionRequest', 'PostToolUse'];

export const codex = {
  id: 'codex',
  name: 'Codex',
  signs: ['AGENTS.md', 'AGENTS.override.md', '.codex', '.agents'],
  instructions: {
    source: `${DOCS}/agent-configuration/agents-md`,
    main: 'AGENTS.md',
    files: ['AGENTS.override.md', 'AGENTS.md'],
    nested: ['AGENTS.override.md', 'AGENTS.md'],
    firstOnly: true,
    maxChainBytes: 32_768,
    settings: {
      file: '.codex/config.toml',
      moreFiles: ['project_doc_fallback_filenames'],
      maxBytes: ['project_doc_max_bytes'],
    },
  },
  skills: {
    folder: SHARED_SKILLS,
    owns: ['.codex/skills'],
    reads: [SHARED_SKILLS, '.codex/skills'],
    recursive: true,
    format: {
      ...AGENT_SKILLS,
      name: 'Codex',
      source: `${DOCS}/build-skills`,
      strictName: false,
      unverified: ['whether .codex/skills is still read'],
    },
  },
  subagents: {
    source: `${DOCS}/agent-configuration/subagents`,
    folder: '.codex/agents',
    suffixes: ['.toml'],
    format: 'toml',
    promptKey: 'developer_instructions',
    required: ['name', 'description', 'developer_instructions'],
    declaredIn: { file: '.codex/config.toml', table: 'agents', pathKey: 'config_file' },
    keys: [
      'name',
      'description',
      'developer_instructions',
      'model',
      'model_reasoning_effort',
      'sandbox_mode',
      'mcp_servers',
      'skills',
    ],
  },
  mcp: {
    source: 'https://developers.openai.com/codex/mcp',
    file: '.codex/config.toml',
    format: 'toml',
    key: 'mcp_servers',
    shared: true,
    urlKeys: ['url'],
    headersKey: 'http_headers',
    neverRead: ['.codex/mcp.json', '.codex/.mcp.json'],
  },
  hooks: {
    source: `${DOCS}/hooks`,
    file: '.codex/hooks.json',
    files: ['.codex/hooks.json', '.codex/config.toml'],
    shape: 'nested',
    events: [
      ...TOOL_EVENTS,
      ...[
        'SessionStart',
        'SessionEnd',
        'UserPromptSubmit',
        'SubagentStart',
        'SubagentStop',
        'PreCompact',
        'PostCompact',
        'Stop',
      ],
    ],
    toolEvents: TOOL_EVENTS,
    gate: { event: 'PreToolUse', shellTool: 'Bash' },
    handlerTypes: ['command'],
    timeoutUnit: 'seconds',
    unverified: ['events'],
  },
  tools: ['Bash', 'apply_patch', 'Edit', 'Write'],
} as const satisfies Runtime;

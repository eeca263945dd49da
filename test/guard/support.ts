import { Sandbox } from '../support/sandbox.ts';

export const MEMORY = 'docs/pdlc/memory';
export const STATE = `${MEMORY}/STATE.md`;
export const CONFIG = 'agentlint.config.yaml';

export const stateIn = (phase) => `# State\n\n## Current Phase\n\n<!-- Construction or Operation -->\n\n${phase}\n`;

/** JSON is YAML. */
export const configured = (guard) => ({ [CONFIG]: JSON.stringify({ guard }) });

export const building = (files = {}, options = {}) =>
  new Sandbox({ [STATE]: stateIn('Construction'), ...files }, options);

export function send(project, runtime, event) {
  const input = typeof event === 'string' ? event : JSON.stringify(event);
  return project.run('agentlint', ['guard', '--runtime', runtime], { input });
}

export const useTool = (project, tool_name, tool_input, more = {}) =>
  send(project, 'claude', { hook_event_name: 'PreToolUse', cwd: project.root, tool_name, tool_input, ...more });

/** The guard's answer about a command. The command is not run. */
export const askAbout = (project, command, more = {}) => useTool(project, 'Bash', { command }, more);

export const SILENT_PASS = { status: 0, stdout: '', stderr: '' };

/** How a runtime names the tools that the guard looks at. Apart from the records, which the guard has no time to load. */
export interface ToolCalls {
  /** Their `command` is a line of shell. */
  shell: readonly string[];
  /** They change the file that `file_path` or `path` names, or those in the patch that `command` holds. */
  edit: readonly string[];
}

export const TOOL_CALLS = {
  claude: { shell: ['Bash', 'PowerShell', 'Monitor'], edit: ['Edit', 'MultiEdit', 'Write'] },
  cursor: { shell: ['Shell'], edit: ['Write', 'Delete'] },
  codex: { shell: ['Bash'], edit: ['apply_patch'] },
  gemini: { shell: ['run_shell_command'], edit: ['write_file', 'replace'] },
} as const satisfies Record<string, ToolCalls>;

export type GuardedRuntime = keyof typeof TOOL_CALLS;

export function isGuardedRuntime(name: string): name is GuardedRuntime {
  return Object.hasOwn(TOOL_CALLS, name);
}

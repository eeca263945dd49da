import type { Config } from '../../config/schema.ts';
import type { Runtime } from '../../runtimes/define.ts';

/** Where a runtime's output goes. An absent part is one that it does not have. */
export interface Layout {
  instructions?: string;
  rules?: string;
  skills?: string;
  agents?: string;
  mcp?: string;
}

export function layoutOf(runtime: Runtime, { generate }: Config): Layout {
  const chosen = generate.paths[runtime.id] ?? {};
  const usual = (path: string): string => (generate.devinPaths ? path.replace(/^\.windsurf\//, '.devin/') : path);
  return {
    instructions: chosen.instructions ?? runtime.instructions.main,
    rules: runtime.rules && (chosen.rules ?? usual(runtime.rules.folder)),
    skills: runtime.skills && (chosen.skills ?? usual(runtime.skills.folder)),
    agents: runtime.subagents && (chosen.agents ?? runtime.subagents.folder),
    mcp: runtime.mcp && (chosen.mcp ?? runtime.mcp.file),
  };
}

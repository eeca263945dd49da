import { messageOf } from '../../core/errors.ts';
import type { Report } from '../../core/finding.ts';
import { place } from '../../core/range.ts';
import { keyRange } from '../../parse/located.ts';
import type { Project } from '../../project/project.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

async function runModule(project: Project, file: string): Promise<Report[]> {
  const bytes = project.workspace.readBytes(file);
  if (!bytes) throw new Error('there is no such file');
  return checkSystems(project, async (system) => {
    const { teamFindings } = await import('../../systems/policy/team-module.ts');
    return teamFindings(file, bytes, system);
  });
}

export default defineRule({
  id: 'policy/custom',
  severity: 'error',
  summary: 'One of your own compiled Rego policies objects to the agent system, or cannot be run.',
  explanation:
    'Each module gets the same facts as the built-in policy rules; docs/agent-policies.md describes them. A module ' +
    'runs in WebAssembly, with no access to files or the network. One that fails is reported, so that a broken ' +
    'policy never passes for a satisfied one.',
  options: (z) =>
    z.strictObject({
      modules: z.array(z.string().min(1)).default([]).describe('Paths of .wasm files from "opa build -t wasm".'),
    }),
  async check({ project, options }) {
    const { file: configFile, data } = project.config.origin;
    const failure = (file: string, index: number, error: unknown): Report => ({
      at: place(configFile, keyRange(data, ['rules', 'policy/custom', 'modules', index])),
      message: `The policy ${file} is not applied: ${messageOf(error).replace(/\.$/, '')}.`,
      hint: 'Name the policy.wasm from the archive that "opa build -t wasm" writes.',
    });
    const results = options.modules.map((file, index) =>
      runModule(project, file).catch((error) => failure(file, index, error)),
    );
    return (await Promise.all(results)).flat();
  },
});

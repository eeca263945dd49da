import { UserError } from '../../core/errors.ts';
import type { Project } from '../../project/project.ts';
import sourceOfTruth, { SOURCE_OF_TRUTH_FILE } from './source-of-truth.kind.ts';
import type { SourceGroup } from './source-of-truth-schema.ts';

export const DEFAULT_SOURCE_GROUPS: readonly SourceGroup[] = [
  {
    id: 'project-instructions',
    description: 'What this project tells every agent.',
    locations: ['AGENTS.md', 'CLAUDE.md', 'ORCHESTRA.md', '.agentgen/rules/'],
  },
  { id: 'product-backlog', description: 'What is to be built: issues, stories and their criteria.', locations: [] },
  { id: 'architecture', description: 'How the parts fit: design records, models and interfaces.', locations: [] },
  { id: 'codebase', description: 'The code as it is, with its tests and configuration.', locations: [] },
  { id: 'quality-security', description: 'The checks a change must pass, and their reports.', locations: [] },
  { id: 'devops-runtime', description: 'How it is built, released, watched and rolled back.', locations: [] },
  { id: 'vendor-docs', description: "The makers' own documentation of what the project depends on.", locations: [] },
  {
    id: 'agent-memory',
    description: 'What earlier runs decided, handed over and learnt.',
    locations: ['.agent-workflow/agent-lessons.jsonl', '.generated-prompts/'],
  },
];

export interface SourceCatalogue {
  /** Null for the default groups. */
  file: string | null;
  groups: readonly SourceGroup[];
}

/** Throws `UserError` if the project's own file is unusable. */
export function sourceCatalogue(project: Project): SourceCatalogue {
  const file = SOURCE_OF_TRUTH_FILE;
  const facts = project.facts(sourceOfTruth, file);
  const problem = project.problems.get(file) ?? facts?.problems[0];
  if (problem) throw new UserError(problem.message.replace(/\.?$/, '.'), { at: { file, line: problem.range.line } });
  return facts?.groups ? { file, groups: facts.groups } : { file: null, groups: DEFAULT_SOURCE_GROUPS };
}

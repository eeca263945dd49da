import { place } from '../../core/range.ts';
import { resolveMention } from '../../specs/blueprint/agents.ts';
import prompts from '../../specs/blueprint/prompt.kind.ts';
import statements, { statementKey } from '../../specs/blueprint/statements.reader.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'prompt/repeated-rule',
  severity: 'warning',
  summary: 'A rule of a runtime prompt already stands in one of its input files.',
  explanation:
    'The agent reads the rule twice, and the two copies drift apart. A rule is repeated when it equals a sentence or a ' +
    'list item of the input, apart from letter case, punctuation and emphasis. Inputs with a placeholder, such as ' +
    '`{FEAT_DIR}/FEATURE_SPEC.md`, differ from run to run and are not compared.',
  options: (z) =>
    z.strictObject({
      minWords: z.int().min(1).default(4).describe('Shorter rules can match by chance, and are not compared.'),
    }),
  *check({ project, options }) {
    for (const { path, facts } of project.all(prompts)) {
      // An agent spec holds the very section that its prompt is rendered from.
      const inputs = facts.inputs
        .flatMap((written) => resolveMention(project, path, written) ?? [])
        .filter((input) => input !== path && !project.kindsOf(input).some(({ id }) => id === 'agent-spec'));
      for (const { words, range } of facts.rules ?? []) {
        if (words.split(' ').length < options.minWords) continue;
        const key = statementKey(words);
        const input = inputs.find((file) => project.facts(statements, file)?.[key]);
        if (!input) continue;
        yield {
          at: place(path, range),
          message: `This rule is also in ${input}, which the agent reads anyway.`,
          hint: `Remove it here; it stands at line ${project.facts(statements, input)?.[key]} there.`,
          confidential: input.includes('.business_context/') || undefined,
        };
      }
    }
  },
});

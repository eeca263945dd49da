import { place } from '../../core/range.ts';
import { defineRule } from '../define.ts';
import { confidentialTexts } from './shared/confidential-texts.ts';
import { copiesReader } from './shared/copied-runs.ts';

export default defineRule({
  id: 'guardrail/confidential-text',
  severity: 'warning',
  findsSecrets: true,
  summary: 'A passage is copied word for word from `.business_context/`.',
  explanation:
    'Business context is for agents to read, not to repeat: what they write is committed and shared, often where the ' +
    'context is not. Letter case, punctuation, emphasis and line breaks make no difference to the comparison. ' +
    'No report shows the passage.\n\n' +
    'Markdown, plain text and CSV files within the size limit are compared, whether git ignores them or not. ' +
    'Where the folder is absent, as it may be in CI, the rule finds nothing.',
  options: (z) =>
    z.strictObject({
      minWords: z.int().min(5).default(20).describe('The shortest run of words that counts as a copy.'),
      folders: z
        .array(z.string().min(1))
        .default(['.business_context'])
        .describe('The confidential folders, at the root or beside a .blueprint folder.'),
    }),
  *check({ project, options }) {
    const originals = confidentialTexts(project, options.folders);
    if (originals.size === 0) return;
    const reader = copiesReader(originals, options.minWords);
    for (const path of project.candidates.keys()) {
      if (originals.has(path) || project.kindsOf(path).length === 0) continue;
      for (const { range, words, from } of project.facts(reader, path) ?? []) {
        yield {
          at: place(path, range),
          message: `${words} words here are copied from ${from}, so whoever reads this file reads confidential text.`,
          hint: 'Say in general terms what follows from it, and cite the file.',
          cause: from,
          confidential: true,
        };
      }
    }
  },
});

import { defineRule } from '../define.ts';
import { lessonProblems } from './shared/problems.ts';

export default defineRule({
  id: 'lesson/secret',
  severity: 'error',
  findsSecrets: true,
  summary: 'A lesson holds a credential.',
  explanation:
    'A lesson quotes a failed command, and a failed command often holds a token. Every agent that searches the log ' +
    'then sends it to its model. Placeholders and references such as `$GITHUB_TOKEN` are left alone.',
  *check({ project }) {
    for (const { at, secret } of project.derive(lessonProblems)) {
      if (!secret) continue;
      yield {
        at,
        message: `The line holds a credential (${secret}), which reaches every agent that reads the log.`,
        hint: 'Revoke it, and write the name of its variable in its place.',
        confidential: true,
      };
    }
  },
});

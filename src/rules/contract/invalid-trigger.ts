import defer * as checks from '../../systems/policy/checks/patterns.ts';
import { checkSystems } from '../../systems/policy/checks/run.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'contract/invalid-trigger',
  severity: 'error',
  summary: 'A regular expression of a guardrail or an argument is not RE2, or is too long for DefenseClaw.',
  explanation:
    "DefenseClaw compiles patterns with Go's RE2, which has no lookaround and no backreferences, and one bad " +
    'pattern makes it refuse the whole pack. Rego uses RE2 too. No bundle is written. Triggers in prose are left alone.',
  links: ['https://github.com/google/re2/wiki/Syntax'],
  check: ({ project }) => checkSystems(project, (system) => checks.invalidPatterns(system)),
});

import { defineRule } from '../define.ts';

export default defineRule({
  id: 'generated/unusable',
  severity: 'error',
  summary: 'A source, a block marker or the record is broken, so the output cannot be rendered or checked.',
  explanation:
    'A render is all or nothing, so one such fault keeps every output from being updated. The first is reported, ' +
    'and the other `generated` rules wait until it is mended. A project that has rendered nothing is left alone.',
  *check({ drift }) {
    for (const each of drift) {
      if (each.state !== 'unusable') continue;
      yield { at: each.at, message: each.reason, hint: each.hint ?? 'Mend it, then run `agentgen render`.' };
    }
  },
});

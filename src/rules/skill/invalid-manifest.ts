import { isRecord } from '../../core/collections.ts';
import { place } from '../../core/range.ts';
import { nearest } from '../../core/suggest.ts';
import { keyRange } from '../../parse/located.ts';
import manifestKind from '../../sources/skill-catalogue/manifest.kind.ts';
import defer * as schema from '../../sources/skill-catalogue/manifest-schema.ts';
import { defineRule } from '../define.ts';

export default defineRule({
  id: 'skill/invalid-manifest',
  severity: 'error',
  summary: "A skill's manifest.json is not valid JSON, or a value has the wrong type.",
  explanation:
    'The manifest decides when a skill is loaded, and `agentgen` refuses one that it cannot read. Keys that we do not ' +
    'know are left alone, except that a near miss of a known key is a warning: its value is never used.',
  *check({ project }) {
    for (const { path, facts } of project.all(manifestKind)) {
      for (const { message, range } of facts.problems) {
        yield {
          at: place(path, range),
          message: `${message}, so the skill cannot be selected.`,
          hint: 'Correct it. Triggers, roles and the other criteria are lists, even of one.',
        };
      }
      const keys = isRecord(facts.data.value) ? Object.keys(facts.data.value) : [];
      const absent = schema.MANIFEST_KEYS.filter((key) => !keys.includes(key));
      for (const key of keys.filter((key) => key.length > 3 && !schema.MANIFEST_KEYS.includes(key))) {
        const meant = nearest(key, absent, key.length > 7 ? 2 : 1);
        if (!meant) continue;
        yield {
          at: place(path, keyRange(facts.data, [key])),
          severity: 'warning',
          message: `"${key}" is not a manifest key, so its value is never used.`,
          hint: `Did you mean "${meant}"?`,
        };
      }
    }
  },
});

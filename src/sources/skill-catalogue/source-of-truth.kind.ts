import { isRecord } from '../../core/collections.ts';
import { type SyntaxProblem, valueRange } from '../../parse/located.ts';
import { defineKind } from '../../project/define.ts';
import { checkJson } from './checked-json.ts';
import type { SourceGroup } from './source-of-truth-schema.ts';
import defer * as schema from './source-of-truth-schema.ts';

export const SOURCE_OF_TRUTH_FILE = '.agent-workflow/source-of-truth.json';

export interface SourceOfTruthFacts {
  /** Absent if the file has another shape. */
  groups?: SourceGroup[];
  problems: SyntaxProblem[];
}

export default defineKind<SourceOfTruthFacts>({
  id: 'source-of-truth',
  label: ['source catalogue', 'source catalogues'],
  globs: [SOURCE_OF_TRUTH_FILE],
  extract(source) {
    const parsed = source.json();
    // open-orchestra writes the list alone.
    const base = isRecord(parsed.data.value) ? ['groups'] : [];
    const { value: groups, problems } = checkJson(
      Array.isArray(parsed.data.value) ? schema.groupsSchema : schema.fileSchema,
      parsed,
    );
    const seen = new Set<string>();
    for (const [index, { id }] of (groups ?? []).entries()) {
      const range = valueRange(parsed.data, [...base, index, 'id']);
      if (seen.has(id)) problems.push({ message: `The group "${id}" is defined twice`, range });
      seen.add(id);
    }
    return { groups, problems };
  },
});

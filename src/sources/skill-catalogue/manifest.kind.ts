import { isRecord } from '../../core/collections.ts';
import { nearest } from '../../core/suggest.ts';
import type { Located, SyntaxProblem } from '../../parse/located.ts';
import { defineKind } from '../../project/define.ts';
import { checkJson } from './checked-json.ts';
import type { SkillManifest } from './manifest-schema.ts';
import defer * as schema from './manifest-schema.ts';

export interface ManifestFacts {
  /** Absent if there are problems. */
  manifest?: SkillManifest;
  problems: SyntaxProblem[];
  data: Located;
}

const IN_SOURCES = /(^|\/)\.agentgen\/skills\/[^/]+\/[^/]+$/;
const OWN_KEYS = ['riskAreas', 'sourceGroups', 'loadBudget'];
const SELECTION_KEYS = ['summary', 'triggers', 'roles', 'capabilities', 'paths', 'entry', 'assets', ...OWN_KEYS];

/** Web apps, browser extensions and other skill formats have a manifest.json too, and a skill may bundle one. */
function isSkillManifest(path: string, value: unknown, isBroken: boolean): boolean {
  const keys = isRecord(value) ? Object.keys(value) : [];
  if (!IN_SOURCES.test(path)) return keys.includes('id') && keys.some((key) => OWN_KEYS.includes(key));
  return isBroken || keys.every((key) => key === 'id') || keys.some((key) => nearest(key, SELECTION_KEYS, 1));
}

export default defineKind<ManifestFacts>({
  id: 'skill-manifest',
  label: ['skill manifest', 'skill manifests'],
  globs: ['**/.agentgen/skills/*/manifest.json', 'skills/*/manifest.json'],
  extract(source) {
    const parsed = source.json();
    if (!isSkillManifest(source.path, parsed.data.value, parsed.error !== undefined)) return undefined;
    const { value, problems } = checkJson(schema.manifestSchema, parsed);
    return { manifest: value, problems, data: parsed.data };
  },
});

import { posix } from 'node:path';
import skillKind from '../../agent-files/skills/skill.kind.ts';
import { throwIfAny } from '../../core/errors.ts';
import { compareText } from '../../core/text.ts';
import { Source } from '../../parse/source.ts';
import type { Project } from '../../project/project.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import { splitAtCommas } from '../../runtimes/scope.ts';
import { inventoryOf } from '../items.ts';
import skillSources from '../skill.source.ts';
import { emptyManifest, type SkillManifest } from './manifest-schema.ts';
import { manifestOf } from './manifests.ts';

export interface CatalogueSkill {
  id: string;
  folder: string;
  summary: string;
  body: string;
  /** Undefined for all of them. */
  targets?: string[];
  /** The defaults, for a skill that has none. Its `paths` start at the root and include those of the frontmatter. */
  manifest: SkillManifest;
}

interface Written {
  folder: string;
  /** The package that it serves: empty, or ending in `/`. */
  base: string;
  fields: Record<string, unknown>;
  body: string;
}

function listIn(value: unknown): string[] {
  return [value].flat().flatMap((item) => (typeof item === 'string' ? splitAtCommas(item) : []));
}

function catalogued(project: Project, { folder, base, fields, body }: Written): CatalogueSkill {
  const manifest = manifestOf(project, folder) ?? emptyManifest();
  const paths = [...manifest.paths, ...listIn(fields.paths)].map((glob) =>
    glob.replace(/^(!?)(?:\.?\/)?/, (_, negation) => negation + base),
  );
  const description = typeof fields.description === 'string' ? fields.description : '';
  return {
    id: posix.basename(folder),
    folder,
    summary: (manifest.summary ?? description).replace(/\s+/g, ' ').trim(),
    body: body.trim(),
    targets: fields.targets === undefined ? undefined : listIn(fields.targets),
    manifest: { ...manifest, paths },
  };
}

/** Our sources, and the skills in `skills/` or a runtime's folder that are no copy of one. In order of id. */
export function skillCatalogue(project: Project): CatalogueSkill[] {
  const { items, errors } = inventoryOf(project, skillSources);
  throwIfAny(errors);
  const skills = items
    .map(({ description, settings, ...source }) => ({ ...source, fields: { description, ...settings, ...source } }))
    .map((written) => catalogued(project, written));
  const ids = new Set(skills.map(({ id }) => id));
  for (const home of ['skills', ...RUNTIMES.flatMap(({ skills }) => skills?.reads ?? [])]) {
    for (const path of project.candidates.keys()) {
      if (!path.startsWith(`${home}/`) || !path.endsWith('/SKILL.md')) continue;
      const folder = posix.dirname(path);
      const facts = ids.has(posix.basename(folder)) ? undefined : project.facts(skillKind, path);
      if (!facts) continue;
      ids.add(posix.basename(folder));
      const body = new Source(path, project.raw(path) ?? '').body();
      skills.push(catalogued(project, { folder, base: '', fields: facts.header.fields.value, body }));
    }
  }
  return skills.sort((a, b) => compareText(a.id, b.id));
}

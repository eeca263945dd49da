import type { Config } from '../../config/schema.ts';
import { type PathTest, selectiveMatcher } from '../../parse/glob.ts';
import agentSpec from '../blueprint/agent-spec.kind.ts';
import featureSpec from '../blueprint/feature-spec.kind.ts';
import handoff from '../blueprint/handoff.kind.ts';
import plan from '../blueprint/plan.kind.ts';
import story from '../blueprint/story.kind.ts';
import systemSpec from '../blueprint/system-spec.kind.ts';
import testSpec from '../blueprint/test-spec.kind.ts';
import adr from './adr.kind.ts';
import bmadDocument from './bmad-document.kind.ts';
import type { Dialect } from './dialect.ts';
import featureNote from './feature-note.kind.ts';
import kiroDocument from './kiro-document.kind.ts';
import openspecDocument from './openspec-document.kind.ts';
import specDocument from './spec-document.kind.ts';
import specKitDocument from './spec-kit-document.kind.ts';

const blueprint: Dialect = {
  id: 'blueprint',
  kinds: [systemSpec, featureSpec, story, testSpec, plan, handoff, featureNote, agentSpec],
  forms: ['traceabilityRows', 'testTags'],
  feature:
    /^(?<root>.*?)(?:(?:\.blueprint\/features|tests?\/artifacts)\/(?:.*\/(?=feature_))?|(?<![^/])(?=feature_))(?<name>[^/]+)\//,
  standardFiles: /^(?:(?:FEATURE|SYSTEM)_SPEC|IMPLEMENTATION_PLAN|test-spec|handoff-.*)\.md$/i,
  aliases: {
    'system[ _-]spec(?:ification)?': ['SYSTEM_SPEC.md'],
    'feature[ _-]spec(?:ification)?': ['FEATURE_SPEC.md'],
    'spec(?:ification)?': ['FEATURE_SPEC.md', 'SYSTEM_SPEC.md'],
  },
  definitions: /(?:^|\/)story-(?!changes\.md)[^/]*$/i,
  storyFiles: true,
  expects: { task: [], test: ['criterion'] },
};

const specKit: Dialect = {
  id: 'spec-kit',
  kinds: [specKitDocument],
  forms: ['storyTags', 'bareIds'],
  feature: /^(?<root>(?:.*\/)?(?:specs|\.specify\/features)\/(?:[^/\d][^/]*\/(?=\d))?)(?<name>[^/]+)\//,
  standardFiles: /^(?:spec|plan|tasks|research|data-model|quickstart|requirements)\.md$/i,
  aliases: {
    '(?:feature )?spec(?:ification)?': ['spec.md'],
    plan: ['plan.md'],
    research: ['research.md'],
    'data[ -]model': ['data-model.md'],
    quickstart: ['quickstart.md'],
    tasks: ['tasks.md'],
  },
  definitions: /(?<!checklists|contracts)\/(?:spec|requirements)[^/]*$/i,
  mainFile: 'spec.md',
  prefixes: ['FR', 'SC'],
  expects: { task: ['story', 'requirement'], test: ['story'] },
};

const kiro: Dialect = {
  id: 'kiro',
  kinds: [kiroDocument],
  forms: ['requirementTags', 'bareIds'],
  feature: /^(?<root>(?:.*\/)?\.kiro\/specs\/)(?<name>.+)\//,
  standardFiles: /^(?:requirements|bugfix|design|tasks)\.md$/i,
  definitions: /\/(?:requirements|bugfix)[^/]*$/i,
  expects: { task: ['criterion'], test: ['criterion'] },
};

const bmad: Dialect = {
  id: 'bmad',
  kinds: [bmadDocument],
  forms: ['sourceBrackets', 'criterionTags'],
  folders: ['_bmad-output/planning-artifacts', '_bmad-output', 'docs'],
  definitions: /(?:stories|-artifacts)\/(?!.*(?:tech-spec|retro|validation))|\.story\.md$/i,
  storyFiles: true,
  expects: { task: ['criterion'], test: ['criterion'] },
};

const openspec: Dialect = {
  id: 'openspec',
  kinds: [openspecDocument],
  forms: ['deltas', 'affectedSpecs'],
  feature: /^(?<root>(?:.*\/)?openspec\/(?:changes|specs)\/)(?<name>[^/]+)\//,
  standardFiles: /^(?:proposal|design|tasks|spec)\.md$/i,
  folders: ['openspec'],
  definitions: /\/spec\.md$/i,
};

const plain: Dialect = { id: 'plain', kinds: [adr, specDocument], forms: ['sourceBrackets'], folders: ['docs'] };

/** A file that two dialects claim belongs to the earlier one. */
export const DIALECTS: readonly Dialect[] = [blueprint, kiro, openspec, specKit, bmad, plain];

const matchers = new WeakMap<Config, [Dialect, PathTest][]>();

/** By the path alone. Undefined for a file, such as a skill, in which only links count as citations. */
export function dialectOf(path: string, config: Config): Dialect | undefined {
  const tests =
    matchers.get(config) ??
    DIALECTS.flatMap((dialect) =>
      dialect.kinds.map(({ id, globs }): [Dialect, PathTest] => [
        dialect,
        selectiveMatcher(config.artifacts[id] ?? globs),
      ]),
    );
  matchers.set(config, tests);
  return tests.find(([, matches]) => matches(path))?.[0];
}

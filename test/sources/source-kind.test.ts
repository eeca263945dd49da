import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { classify } from '../../src/project/classify.ts';
import { pathInRoot } from '../../src/sources/define.ts';
import { SOURCE_KINDS } from '../../src/sources/registry.ts';
import sourceKind from '../../src/sources/source.kind.ts';

test.for(SOURCE_KINDS.filter(({ place }) => 'folder' in place))('the linter knows the sources of $id', ({ place }) => {
  const file = `web/.agentgen/${pathInRoot(place, 'tides')}`;
  expect(classify([file], parseConfig('')).get(file)).toContain(sourceKind);
});

import { didYouMean } from '../config/suggest.ts';
import { UserError } from '../core/errors.ts';
import type { Generator } from './define.ts';

const LOADERS = new Map(
  Object.entries(import.meta.glob<Generator>('./*/*.target.ts', { import: 'default' })).map(([file, load]) => [
    file.replace(/^.*\/|\.target\.ts$/g, ''),
    load,
  ]),
);

export const TARGETS = [...LOADERS.keys()].sort();

export function loadGenerator(target: string): Promise<Generator> {
  const load = LOADERS.get(target);
  if (!load) throw new UserError(`Unknown target "${target}".`, { hint: didYouMean(target, TARGETS) });
  return load();
}

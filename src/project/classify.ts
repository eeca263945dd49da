import type { Config } from '../config/schema.ts';
import { errorAt } from '../config/validate.ts';
import { remembered } from '../core/collections.ts';
import { sha256 } from '../core/hash.ts';
import { didYouMean } from '../core/suggest.ts';
import { globMatcher, type PathTest, selectiveMatcher } from '../parse/glob.ts';
import type { Kind } from './define.ts';
import { cachedIn, type FactCache } from './fact-cache.ts';
import { KINDS } from './registry.ts';

/** Copies of this project or of others: a fault in them is not mended here. */
const COPIES = /(^|\/)(node_modules|vendor|third[_-]party|\.venv|\.worktrees|\.claude\/worktrees)\//;

export function ignoredPaths(config: Config): PathTest {
  // As in .gitignore, naming a folder covers what is in it.
  const isIgnored = globMatcher(config.ignore.flatMap((glob) => [glob, `${glob.replace(/\/$/, '')}/**`]));
  return (path) => COPIES.test(path) || isIgnored(path);
}

interface KindTest {
  kind: Kind;
  matches: PathTest;
}

/** Compiling the globs costs more than classifying a small project, and the planner opens many of those. */
const compiled = new WeakMap<Config, KindTest[]>();

function kindTests(config: Config): KindTest[] {
  const ids = KINDS.map(({ id }) => id);
  const unknown = Object.keys(config.artifacts).find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    throw errorAt(config.origin, ['artifacts', unknown], `Unknown kind "${unknown}".`, didYouMean(unknown, ids));
  }
  return KINDS.map((kind) => ({
    kind,
    matches: selectiveMatcher(config.artifacts[kind.id] ?? kind.globs),
  }));
}

/** The kinds that each file may be, by its path alone. Files of no kind are left out. */
export function classify(files: readonly string[], config: Config): Map<string, Kind[]> {
  const found = new Map<string, Kind[]>();
  for (const { kind, matches } of remembered(compiled, config, () => kindTests(config)))
    for (const file of files.filter(matches)) remembered(found, file, () => []).push(kind);
  const isIgnored = ignoredPaths(config);
  const kept = files.filter((file) => found.has(file) && !isIgnored(file));
  return new Map(kept.map((file) => [file, found.get(file) ?? []]));
}

/** `classify`, which matches every file against a hundred globs, unless the cache has its result for these files. */
export function classifyOnce(files: readonly string[], config: Config, cache: FactCache): Map<string, Kind[]> {
  const found = cachedIn(cache, 'candidates', [config.artifacts, config.ignore, sha256(files.join('\0'))], () =>
    [...classify(files, config)].map(([path, kinds]) => ({ path, kinds: kinds.map((kind) => KINDS.indexOf(kind)) })),
  );
  return new Map(found.map(({ path, kinds }) => [path, kinds.map((index) => KINDS[index] as Kind)]));
}

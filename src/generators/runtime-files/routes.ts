import type { Config } from '../../config/schema.ts';
import type { Activation, Runtime } from '../../runtimes/define.ts';
import type { Rooted } from '../../sources/define.ts';
import ruleKind from '../../sources/rule.source.ts';
import type { RuleSource } from '../../sources/rule.ts';
import { outputPlaceOf } from './codec.ts';

export const AGENTS_MD = 'AGENTS.md';

export type RootedRule = Rooted<RuleSource>;

/** The file that holds a runtime's block for the root or for a package, if it reads one there. */
export function blockFile(runtime: Runtime, config: Config, base: string): string | undefined {
  const { main, nested } = runtime.instructions;
  if (base === '') return config.generate.paths[runtime.id]?.instructions ?? main;
  return main && nested.includes(main) ? base + main : undefined;
}

/** Outside a block in its own folder, a package's always-on rule is a rule for that folder's files. */
export function scopeFromRoot({ base, activation, globs }: RootedRule): { activation: Activation; globs: string[] } {
  if (activation === 'always' && base !== '') return { activation: 'globs', globs: [`${base}**`] };
  const fromRoot = (glob: string): string =>
    `${glob[0] === '!' ? '!' : ''}${base}${/^[!./]/.test(glob) ? glob.replace(/^!?(?:\.?\/)?/, '') : glob}`;
  return { activation, globs: activation === 'globs' ? globs.map(fromRoot) : [] };
}

/** Returns the always-on rule file that holds the index of a runtime with no instruction file of its own. */
export function indexFile(runtime: Runtime, config: Config): string | undefined {
  const { rules } = runtime;
  if (!rules || blockFile(runtime, config, '')) return undefined;
  const folder = outputPlaceOf({ kind: ruleKind, placesIn: () => [rules.folder] }, runtime, config);
  return `${folder}/agentgen-index${rules.suffixes[0]}`;
}

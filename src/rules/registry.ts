import type { Rule } from './define.ts';

/** What a family's rules share lives in its `shared/` folder, which this does not reach. */
export const RULES = Object.values(import.meta.glob<Rule>('./*/*.ts', { eager: true, import: 'default' }));

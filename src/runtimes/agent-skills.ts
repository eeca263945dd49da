import type { SkillFormat } from './parts/skills.ts';

/** No runtime owns this folder, so the specification judges it. */
export const SHARED_SKILLS = '.agents/skills';

export const AGENT_SKILLS: SkillFormat = {
  name: 'The Agent Skills specification',
  source: 'https://agentskills.io/specification',
  required: ['name', 'description'],
  keys: ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'],
  types: { description: ['text'] },
  strictName: true,
  description: { keys: ['description'], max: 1024, over: 'invalid' },
};

export const MAX_SKILL_NAME = 64;
/** Words of lower-case letters and digits, in any script, joined by single hyphens. */
export function isSkillName(name: string): boolean {
  // The classes of all scripts take milliseconds to compile.
  const isLowerCase = /^[a-z\d-]+$/.test(name) || /^[\p{Ll}\p{Lo}\p{M}\p{N}-]+$/u.test(name);
  return isLowerCase && !/^-|--|-$/.test(name);
}

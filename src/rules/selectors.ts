export function familyOf(ruleId: string): string {
  return ruleId.replace(/\/.*/, '');
}

/** A selector is a rule id, `family/*` or the family alone. */
export function selects(selector: string, ruleId: string): boolean {
  return selector === ruleId || selector.replace(/\/\*$/, '') === familyOf(ruleId);
}

/** The family kept for a team's own rules. The commands cannot run them, so they leave their settings alone. */
export function isCustom(selector: string): boolean {
  return familyOf(selector) === 'custom';
}

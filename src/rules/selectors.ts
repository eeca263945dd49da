export function familyOf(ruleId: string): string {
  return ruleId.replace(/\/.*/, '');
}

/** A selector is a rule id, `family/*` or the family alone. */
export function selects(selector: string, ruleId: string): boolean {
  return selector === ruleId || selector.replace(/\/\*$/, '') === familyOf(ruleId);
}

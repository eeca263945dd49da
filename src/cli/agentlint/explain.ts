import type { Command } from 'commander';
import { UserError } from '../../core/errors.ts';
import { selectRules } from '../../lint/settings.ts';
import { optionsOf, rulePage } from '../../report/rule-page.ts';
import { RULES } from '../../rules/registry.ts';
import { withFormat } from '../options.ts';
import { print, printJson } from '../output.ts';

function run(name: string, { format }: { format: string }): void {
  const selected = selectRules(RULES, [name]);
  const rule = selected.find(({ id }) => id === name);
  if (!rule) throw new UserError(`"${name}" is a family.`, { hint: `Its rules: ${selected.map(({ id }) => id).join(', ')}.` });
  const { id, severity, strict = false, fixable = false, summary, explanation, links = [] } = rule;
  const markdown = rulePage(rule, '#');
  if (format === 'pretty') print(markdown);
  else printJson({ version: 1, id, severity, strict, fixable, summary, explanation, options: optionsOf(rule), links, markdown });
}

export default function explain(command: Command): void {
  withFormat(command)
    .description('say what a rule reports and why, with its options and examples')
    .argument('<rule>', 'a rule id, such as citation/missing-section')
    .action(run);
}

import { dump } from 'js-yaml';
import * as z from 'zod';
import { groupBy } from '../core/collections.ts';
import { listed, printable, withCommas } from '../core/text.ts';
import { optionsSchema } from '../lint/rule-options.ts';
import { fenced } from '../parse/quote.ts';
import { casesOf, type RuleCase } from '../rules/cases.ts';
import type { Rule } from '../rules/define.ts';
import { familyOf } from '../rules/selectors.ts';
import { RUNTIME } from '../runtimes/index.ts';

interface RuleOption {
  name: string;
  default: unknown;
  description: string;
}

export function optionsOf(rule: Rule): RuleOption[] {
  const options = optionsSchema(rule);
  const { properties = {} } = z.toJSONSchema(options, { io: 'input', unrepresentable: 'any' });
  const defaults = options.parse({}) as Record<string, unknown>;
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    default: defaults[name] ?? null,
    description: (typeof schema === 'object' && schema.description) || '',
  }));
}

/** "error", or "warning, strict only, fixable". */
function traitsOf({ severity, strict, needs, fixable }: Rule): string {
  return [
    severity,
    strict && 'strict only',
    needs?.includes('since') && 'with --since',
    needs?.includes('history') && 'needs git history',
    fixable && 'fixable',
  ]
    .filter(Boolean)
    .join(', ');
}

/** The families whose rules say what a runtime does with a file. */
const ABOUT_RUNTIMES = ['instructions', 'skill', 'subagent', 'hook', 'settings', 'mcp'];

/** What a rule's claim about runtimes rests on: "seen in Claude Code 2.1.358" or "from the docs". */
export function evidenceOf({ id, seenIn = [], links = [] }: Rule): string | undefined {
  const clients = seenIn.map((runtime) => `${RUNTIME[runtime].name} ${RUNTIME[runtime].client?.version}`);
  if (clients.length > 0) return `seen in ${listed(clients)}`;
  return links.length > 0 && ABOUT_RUNTIMES.includes(familyOf(id)) ? 'from the docs' : undefined;
}

function showFile(file: string, text: string): string {
  const language = /\.(\w+)$/.exec(file)?.[1]?.replace('mdc', 'md') ?? 'text';
  return `\`${file}\`:\n\n${fenced(printable(text).trimEnd(), language)}`;
}

function showFiles(files: RuleCase['files']): string[] {
  return Object.entries(files).map(([file, content]) => {
    if (content === null) return `\`${file}\` is removed.`;
    if (typeof content === 'string') return content === '' ? `\`${file}\` is empty.` : showFile(file, content);
    if (!Array.isArray(content)) return `\`${file}\` holds the bytes \`${content.hex}\`.`;
    const parts = content.map((part) =>
      typeof part === 'string'
        ? part
        : `${part.repeat}… (${withCommas(part.times)} times)${part.repeat.endsWith('\n') ? '\n' : ''}`,
    );
    return showFile(file, parts.join(''));
  });
}

function showCase({ config, commits, before, render, files, links }: RuleCase): string[] {
  const then = render ? `Then, after \`agentgen render --target ${render}\`:` : 'Then, since that commit:';
  return [
    ...(config ? [showFile('agentlint.config.yaml', dump(config))] : []),
    ...commits.flatMap((commit, index) => [index === 0 ? 'One commit:' : 'The next commit:', ...showFiles(commit)]),
    ...(commits.length > 0 && Object.keys(files).length > 0 ? ['Then, not yet committed:'] : []),
    ...(before ? [...showFiles(before), ...(Object.keys(files).length > 0 ? [then] : [])] : []),
    ...showFiles(files),
    ...Object.entries(links).map(([file, target]) => `\`${file}\` is a link to \`${target}\`.`),
  ];
}

/** One rule in Markdown. `heading` is the `#` marks of its title. */
export function rulePage(rule: Rule, heading: string): string {
  const cases = casesOf(rule.id);
  const evidence = evidenceOf(rule);
  const failing = cases.find(({ findings }) => findings.length > 0);
  const passing = cases.find(({ findings }) => findings.length === 0);
  const options = optionsOf(rule).map(
    (option) => `- \`${option.name}\` (default \`${JSON.stringify(option.default)}\`): ${option.description}`,
  );
  return [
    `${heading} ${rule.id}`,
    `${rule.summary} _(${traitsOf(rule)})_`,
    rule.explanation.trim(),
    ...(evidence ? [`**Evidence:** ${evidence}.`] : []),
    ...(options.length > 0 ? ['**Options**', options.join('\n')] : []),
    ...(failing ? [`**Reported:** ${failing.name}`, ...showCase(failing)] : []),
    ...(passing ? [`**Not reported:** ${passing.name}`, ...showCase(passing)] : []),
    ...(rule.links?.length ? ['**Sources**', rule.links.map((link) => `- <${link}>`).join('\n')] : []),
  ].join('\n\n');
}

/** All rules, each family under an index of its own. */
export function ruleReference(rules: readonly Rule[]): string {
  const families = [...groupBy(rules, ({ id }) => familyOf(id))];
  const row = (rule: Rule): string =>
    `| [${rule.id}](#${rule.id.replace('/', '')}) | ${traitsOf(rule)} | ${rule.summary.replaceAll('|', '\\|')} |`;
  return [
    '# Rules',
    'This page is the output of `agentlint explain --all`. Every example is one of the tests of its rule.',
    'A rule about runtimes names its evidence. "Seen in" means that the [conformance test](conformance.md) tries it on ' +
      "that client; what it says of any other runtime is from the vendor's docs.",
    families.map(([family]) => `[${family}](#${family})`).join(' · '),
    ...families.flatMap(([family, members]) => [
      `## ${family}`,
      ['| Rule | Default | Reports |', '|---|---|---|', ...members.map(row)].join('\n'),
      ...members.map((rule) => rulePage(rule, '###')),
    ]),
  ].join('\n\n');
}

import * as z from 'zod';
import { isRecord } from '../core/collections.ts';
import { messageOf, UserError } from '../core/errors.ts';
import { type Report, SEVERITIES } from '../core/finding.ts';
import { place } from '../core/range.ts';
import { didYouMean } from '../core/suggest.ts';
import { plainText } from '../parse/markdown.ts';
import { defineReader } from '../project/define.ts';
import type { Project } from '../project/project.ts';
import { KINDS } from '../project/registry.ts';
import type { Rule as BuiltInRule } from '../rules/define.ts';
import { RULES } from '../rules/registry.ts';
import { familyOf } from '../rules/selectors.ts';
import type { Artifact, Heading, Rule, RuleReport } from './types.ts';

const frontmatterReader = defineReader({
  id: 'api-frontmatter',
  extract: (source) => (source.isMarkdown ? source.frontmatter()?.data.value : undefined),
});

const headingReader = defineReader<Heading[]>({
  id: 'api-headings',
  extract: (source) =>
    (source.isMarkdown ? source.nodes('heading') : []).map((node) => ({
      depth: node.depth,
      text: plainText(node),
      line: source.rangeOf(node).line,
    })),
});

/** Copies are handed out, because the facts themselves go on to the cache. */
function artifactAt(project: Project, file: string): Artifact {
  return {
    file,
    kinds: project.kindsOf(file).map(({ id }) => id),
    get text() {
      return project.text(file) ?? '';
    },
    get frontmatter() {
      const value = project.facts(frontmatterReader, file);
      return isRecord(value) ? structuredClone(value) : {};
    },
    get headings() {
      return structuredClone(project.facts(headingReader, file) ?? []);
    },
  };
}

function artifactsOf(project: Project, wanted: readonly string[]): Artifact[] {
  const ids = KINDS.map(({ id }) => id);
  const unknown = wanted.find((kind) => !ids.includes(kind));
  if (unknown !== undefined) throw new UserError(`Unknown kind "${unknown}". ${didYouMean(unknown, ids)}`);
  return [...project.candidates.keys()]
    .map((file) => artifactAt(project, file))
    .filter(({ kinds }) => kinds.some((kind) => wanted.length === 0 || wanted.includes(kind)));
}

function toReport(project: Project, { file, message, hint = '', ...position }: RuleReport): Report {
  if (typeof file !== 'string' || typeof message !== 'string') throw new Error('A report needs a file and a message.');
  if (position.line === undefined) return { at: place(file), message, hint };
  const { line, column = 1, endLine = line } = position;
  const endColumn = position.endColumn ?? (project.lines(file)[endLine - 1]?.length ?? 0) + 1;
  return { at: { file, line, column, endLine, endColumn }, message, hint };
}

/** An option takes values of its default's type. */
function optionSchema(fallback: unknown): z.ZodType {
  const types: Record<string, z.ZodType> = { string: z.string(), number: z.number(), boolean: z.boolean() };
  return (Array.isArray(fallback) ? z.array(z.unknown()) : (types[typeof fallback] ?? z.unknown())).default(fallback);
}

function adapt(rule: Rule): BuiltInRule {
  const { id, severity = 'error', summary = '', options = {} } = rule;
  const shape = Object.entries(options).map(([name, fallback]) => [name, optionSchema(fallback)]);
  return {
    ...{ id, severity, summary, explanation: summary },
    options: () => z.strictObject(Object.fromEntries(shape)),
    async check({ project, options }) {
      try {
        const reports = await rule.check({
          artifacts: (...kinds) => artifactsOf(project, kinds),
          files: [...project.files],
          read: (file) => project.text(file),
          options: options as object,
        });
        return [...reports].map((report) => toReport(project, report));
      } catch (cause) {
        throw new Error(`The rule ${id} failed: ${messageOf(cause)}`, { cause });
      }
    },
  };
}

/** Makes a team's rules look like built-in ones, so that settings, suppressions and the baseline apply to them. */
export function adaptRules(rules: readonly Rule[]): BuiltInRule[] {
  for (const [index, { id, severity = 'error' }] of rules.entries()) {
    if (!/^[\w-]+\/[\w-]+$/.test(id) || RULES.some((builtIn) => familyOf(builtIn.id) === familyOf(id))) {
      throw new UserError(`The rule id "${id}" must be FAMILY/NAME in a family of your own, such as "custom".`);
    }
    if (rules.findIndex((other) => other.id === id) < index) throw new UserError(`Two rules have the id "${id}".`);
    if (!SEVERITIES.includes(severity)) throw new UserError(`The severity of ${id} must be error, warning or info.`);
  }
  return rules.map(adapt);
}

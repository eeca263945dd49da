import outlineReader from '../../agent-files/instructions/outline.reader.ts';
import type { Report } from '../../core/finding.ts';
import { place } from '../../core/range.ts';
import { count, listed, normalise } from '../../core/text.ts';
import type { Loaded } from '../../loading/define.ts';
import { runtimesInUse } from '../../loading/in-use.ts';
import { loadingOf } from '../../loading/load.ts';
import { lineCount } from '../../loading/measure.ts';
import { loadTokenCounter } from '../../parse/tokens.ts';
import type { Project } from '../../project/project.ts';
import { claude } from '../../runtimes/claude/record.ts';
import type { Runtime } from '../../runtimes/define.ts';
import { defineRule } from '../define.ts';

interface Budget {
  unit: 'line' | 'token';
  max: number;
  measure(text: string): number;
}

const SECTIONS_SHOWN = 3;

function largestSections(
  project: Project,
  loaded: readonly Loaded[],
  { measure }: Budget,
): { file: string; title: string; line: number; size: number }[] {
  const sections = loaded.flatMap(({ file }) => {
    const lines = project.lines(file);
    return (project.facts(outlineReader, file)?.sections ?? []).map(({ title, line, endLine }) => ({
      file,
      title,
      line,
      size: measure(lines.slice(line - 1, endLine).join('\n')),
    }));
  });
  return sections.sort((a, b) => b.size - a.size).slice(0, SECTIONS_SHOWN);
}

function overBudget(project: Project, runtime: Runtime, loaded: readonly Loaded[], budget: Budget): Report[] {
  const { unit, max, measure } = budget;
  const sizes = loaded
    .map(({ file, text }) => ({ file, size: measure(normalise(text)) }))
    .sort((a, b) => b.size - a.size);
  const total = sizes.reduce((sum, { size }) => sum + size, 0);
  if (!sizes[0] || total <= max) return [];
  const sections = largestSections(project, loaded, budget);
  const titles = listed(sections.map(({ title, size }) => `"${title}" (${count(size, unit)})`));
  return [
    {
      at: place(sizes[0].file),
      message: `${runtime.name} loads ${count(total, unit)} from ${count(loaded.length, 'file')} in every session; the budget is ${count(max, unit)}.`,
      hint: titles ? `Move the largest sections into skills: ${titles}.` : 'Move long procedures into skills.',
      related: sections.map(({ file, line, size }) => ({
        ...place(file, { line, column: 1, endLine: line, endColumn: 1 }),
        message: count(size, unit),
      })),
    },
  ];
}

export default defineRule({
  id: 'instructions/over-budget',
  severity: 'warning',
  strict: true,
  summary: 'What a runtime loads in every session is over the budget of lines or tokens.',
  explanation:
    'Instruction files, their imports and always-on rules are paid for on every request, and the longer they are, ' +
    'the less of them a model follows. The finding lists the largest sections, which would load only when needed ' +
    'if they were skills. With neither option set, the budget is the 200 lines that Claude Code advises.',
  links: [claude.instructions.source],
  options: (z) =>
    z.strictObject({
      maxLines: z.int().positive().nullable().default(null).describe('The budget in lines, imports included.'),
      maxTokens: z.int().positive().nullable().default(null).describe('The budget in o200k tokens, imports included.'),
    }),
  async check({ project, options: { maxLines, maxTokens } }) {
    const lines = maxLines ?? (maxTokens === null ? claude.instructions.advisedLines : null);
    const budgets: Budget[] = lines === null ? [] : [{ unit: 'line', max: lines, measure: lineCount }];
    if (maxTokens !== null) budgets.push({ unit: 'token', max: maxTokens, measure: await loadTokenCounter() });
    return runtimesInUse(project).flatMap((runtime) => {
      const always = loadingOf(project, runtime).loaded.filter(
        ({ reason }) => reason === 'always' || reason === 'import',
      );
      return budgets.flatMap((budget) => overBudget(project, runtime, always, budget));
    });
  },
});

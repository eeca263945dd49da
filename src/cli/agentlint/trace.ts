import { resolve } from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../core/errors.ts';
import { openProject, projectPath } from '../../engine/open-project.ts';
import { relativeTo } from '../../io/root.ts';
import type { Project } from '../../project/project.ts';
import { formatFeature, formatImpact, formatOverview, traceJson } from '../../report/trace.ts';
import { impactMermaid, traceMermaid } from '../../report/trace-mermaid.ts';
import { formatVerdicts, verdictsJson } from '../../report/verdicts.ts';
import { placeOf } from '../../specs/citations/citations.ts';
import { verdictsIn } from '../../specs/citations/verdicts.ts';
import { isMarkdown, openDocument } from '../../specs/outline/document.ts';
import { impactOf } from '../../specs/trace/impact.ts';
import { selectFeatures, selectTarget } from '../../specs/trace/select.ts';
import { featureTraces } from '../../specs/trace/summary.ts';
import { withFormat } from '../options.ts';
import { print, printJson, stdoutPalette, warn } from '../output.ts';

const NOTHING_TO_TRACE =
  'There are no stories, requirements or criteria in a .blueprint, Spec Kit, Kiro, BMAD or OpenSpec layout.';

function showImpact(root: string, project: Project, argument: string, format: string): void {
  const [file = '', ...place] = argument.split('#');
  const target = selectTarget(project, projectPath(root, file), place.join('#'));
  const dependants = impactOf(project, target);
  const { label = '', title = '' } = target.part ?? {};
  const name = target.part ? `${target.file}#${label || title}` : target.file;
  if (format === 'json') printJson({ version: 1, target: { ...placeOf(target), label, title }, dependants });
  else print(format === 'mermaid' ? impactMermaid(name, dependants) : formatImpact(name, dependants, stdoutPalette()));
}

function showTrace(root: string, project: Project, name: string | undefined, format: string): void {
  const all = featureTraces(project);
  const traces = name === undefined ? all : selectFeatures(all, name, relativeTo(root, resolve(name)));
  const paint = stdoutPalette();
  if (format === 'json') printJson(traceJson(traces));
  else if (format === 'mermaid') print(traceMermaid(traces));
  else if (name === undefined && traces.length > 1) print(formatOverview(traces, paint));
  else print(traces.map((each) => formatFeature(each, paint)).join('\n\n') || NOTHING_TO_TRACE);
}

function showVerdicts(root: string, project: Project, argument: string, format: string): void {
  if (format === 'mermaid') throw new UserError('--why has no diagram.', { hint: 'Use --format table or json.' });
  const [, name = '', line] = /^(.*?)(?::(\d+)(?::\d+)?)?$/s.exec(argument) ?? [];
  const file = projectPath(root, name);
  if (!isMarkdown(file) || !project.workspace.entry(file)) throw new UserError(`There is no Markdown file "${name}".`);
  const isAnalysed = openDocument(project, file) !== undefined;
  const verdicts = (isAnalysed ? verdictsIn(project, file) : []).filter(
    ({ range }) => line === undefined || range.line === Number(line),
  );
  const lines = project.lines(file);
  if (format === 'json') printJson(verdictsJson(file, lines, verdicts));
  else print(formatVerdicts(file, lines, verdicts, stdoutPalette()));
}

function run(
  feature: string | undefined,
  { format, impact, why }: { format: string; impact?: string; why?: string },
): void {
  if (feature !== undefined && impact !== undefined) throw new UserError('Give a feature or --impact, not both.');
  if (why !== undefined && (feature ?? impact) !== undefined)
    throw new UserError('--why takes no feature and no --impact.');
  const { root, project } = openProject();
  if (why !== undefined) showVerdicts(root, project, why, format);
  else if (impact !== undefined) showImpact(root, project, impact, format);
  else showTrace(root, project, feature, format);
  for (const [file, { message }] of project.problems) warn(`${file} is left out. ${message}`);
}

export default function trace(command: Command): void {
  withFormat(command, ['table', 'json', 'mermaid'])
    .description('show the chain from spec to story, criterion, task and test, with its gaps')
    .argument('[feature]', "a feature's name, number, folder or file")
    .option('--impact <file[#section]>', 'list everything that relies on a file, or on a section, id or heading of it')
    .option('--why <file[:line]>', 'say where each citation there leads, or why it is passed over')
    .action(run);
}

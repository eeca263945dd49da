import { count, listed, printable } from '../core/text.ts';
import type { ImportResult } from '../sync/import.ts';
import type { Palette } from './palette.ts';

const CUT_REASONS = {
  moved: 'Its prose is in the sources, and comes back as a block.',
  generated: 'What another tool copied here is taken out, and comes back as a block.',
};

function nextSteps({ dryRun, lifts, cuts, staying, packages, targets }: ImportResult): string[] {
  const isIdle = lifts.length === 0 && cuts.length === 0;
  const render = targets.length > 0 ? `\`agentgen render\`, for ${listed(targets)}` : '`agentgen render --target NAME`';
  const toolFolders = new Set(
    lifts.flatMap(({ from }) => from.flatMap((path) => /\.(rulesync|ruler)(?=\/)/.exec(path)?.[0] ?? [])),
  );
  return [
    ...packages.map((folder) => `${folder} has rules of its own; \`agentgen import ${folder}\` would lift them.`),
    ...(staying.length > 0 ? [`The prose in ${listed(staying)} stays there; --move would lift it.`] : []),
    ...(toolFolders.size > 0
      ? [`Stop generating from ${listed([...toolFolders])}, or two tools will write the same files.`]
      : []),
    isIdle
      ? 'Nothing to import.'
      : `${count(lifts.length, 'source')} ${dryRun ? 'to import. Nothing was written.' : `imported. Next: ${render}.`}`,
  ];
}

export function prettyImport(result: ImportResult, colour: Palette): string {
  const entry = (label: string, path: string, details: readonly string[]): string[] => [
    `${label} ${printable(path)}`,
    ...details.map((detail) => `  ${printable(detail)}`),
  ];
  return [
    ...result.lifts.flatMap(({ kind, source, from, notes }) =>
      entry(colour.green(kind.padEnd(8)), source, [
        ...from.map((path) => `< ${path}`),
        ...notes.map((note) => `= ${note}`),
      ]),
    ),
    ...result.cuts.flatMap(({ path, reason }) => entry(colour.green('cut     '), path, [`= ${CUT_REASONS[reason]}`])),
    ...result.skipped.flatMap(({ original, reason }) => entry(colour.yellow('left    '), original, [`= ${reason}`])),
    ...nextSteps(result).map(printable),
  ].join('\n');
}

export function jsonImport({ dryRun, lifts, cuts, skipped, targets }: ImportResult): object {
  return {
    version: 1,
    dryRun,
    imported: lifts.map(({ kind, source, from, notes }) => ({ kind, source, from, notes })),
    cut: cuts.map(({ path, reason }) => ({ path, reason })),
    left: skipped.map(({ original, reason }) => ({ path: original, reason })),
    targets,
  };
}

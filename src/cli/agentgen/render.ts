import { type Command, Option } from 'commander';
import { findRoot } from '../../io/root.ts';
import { assertWritableRoot } from '../../io/safe-root.ts';
import { commaList, withFormat } from '../options.ts';
import { print, warn } from '../output.ts';
import { cachedRender } from '../render/cached-render.ts';
import type { RenderReport, RenderRequest } from '../render/request.ts';

interface Options extends RenderRequest {
  confirmUnknown?: boolean;
  watch?: boolean;
}

function show({ warnings, text }: RenderReport): void {
  for (const warning of warnings) warn(warning);
  print(text);
}

async function watch(root: string, request: RenderRequest): Promise<void> {
  const { keepRunning } = await import('../watch.ts');
  let wasSettled = false;
  await keepRunning(root, async () => {
    const isRepeat = wasSettled;
    wasSettled = false;
    const report = await cachedRender(root, request);
    // Our own writes trigger a run too.
    if (!isRepeat || !report.isIdle) show(report);
    wasSettled = report.ok;
  });
}

export default function defineRender(command: Command): void {
  withFormat(command)
    .description('write the files that the sources give')
    .option('--target <names>', 'the targets to render (default: the configured and the recorded ones)', commaList)
    .option('--remove <names>', 'remove the output of these targets, and forget them', commaList)
    .addOption(
      new Option('--check', 'write nothing; exit with 1 if any output is out of date').conflicts(['dryRun', 'force']),
    )
    .option('--dry-run', 'write nothing; show what would change')
    .option('--force', 'replace hand edits in generated output, after saving a copy')
    .option('--confirm-unknown', 'write to a folder that shows no sign of being a project')
    .addOption(new Option('--watch', 'render again whenever a file changes').conflicts(['force', 'remove']))
    .action(async (options: Options) => {
      const root = findRoot(process.cwd());
      if (!options.check && !options.dryRun) assertWritableRoot(root, options.confirmUnknown);
      if (options.watch) return watch(root, options);
      const report = await cachedRender(root, options);
      show(report);
      process.exitCode = report.ok ? 0 : 1;
    });
}

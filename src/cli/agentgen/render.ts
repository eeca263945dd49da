import { type Command, Option } from 'commander';
import { withLock } from '../../io/lock.ts';
import { findRoot } from '../../io/root.ts';
import { assertWritableRoot } from '../../io/safe-root.ts';
import { jsonRender, prettyRender } from '../../report/render.ts';
import { type RenderResult, render } from '../../sync/render.ts';
import { openProject } from '../open-project.ts';
import { commaList, withFormat } from '../options.ts';
import { print, printJson, stdoutPalette, warn } from '../output.ts';

interface Options {
  target?: string[];
  remove?: string[];
  check?: boolean;
  dryRun?: boolean;
  force?: boolean;
  confirmUnknown?: boolean;
  watch?: boolean;
  format: string;
}

function renderOnce(root: string, { target, remove, check, dryRun, force }: Options): Promise<RenderResult> {
  const mode = check ? 'check' : dryRun ? 'dry-run' : 'write';
  const run = (): Promise<RenderResult> =>
    render(root, openProject(root).project, mode, { targets: target, remove, force });
  return mode === 'write' ? withLock(root, run) : run();
}

function report(result: RenderResult, format: string): void {
  if (format === 'json') printJson(jsonRender(result));
  else {
    for (const warning of result.warnings) warn(warning);
    print(prettyRender(result, stdoutPalette()));
  }
}

async function watch(root: string, options: Options): Promise<void> {
  const { keepRunning } = await import('../watch.ts');
  let wasSettled = false;
  await keepRunning(root, async () => {
    const isRepeat = wasSettled;
    wasSettled = false;
    const result = await renderOnce(root, options);
    const isIdle = result.outcomes.every(({ action }) => action === 'none');
    // Our own writes trigger a run too.
    if (!isRepeat || !isIdle) report(result, options.format);
    wasSettled = result.ok;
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
      const result = await renderOnce(root, options);
      report(result, options.format);
      process.exitCode = result.ok ? 0 : 1;
    });
}

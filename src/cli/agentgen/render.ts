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
  format: string;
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
    .action(async ({ target, remove, check, dryRun, force, confirmUnknown, format }: Options) => {
      const root = findRoot(process.cwd());
      const mode = check ? 'check' : dryRun ? 'dry-run' : 'write';
      const run = (): Promise<RenderResult> =>
        render(root, openProject(root).project, mode, { targets: target, remove, force });
      if (mode === 'write') assertWritableRoot(root, confirmUnknown);
      const result = await (mode === 'write' ? withLock(root, run) : run());
      if (format === 'json') printJson(jsonRender(result));
      else {
        for (const warning of result.warnings) warn(warning);
        print(prettyRender(result, stdoutPalette()));
      }
      process.exitCode = result.ok ? 0 : 1;
    });
}

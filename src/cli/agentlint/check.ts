import type { Command } from 'commander';
import { lint } from '../../lint/lint.ts';
import { findDrift } from '../drift.ts';
import { openProject } from '../open-project.ts';
import { commaList, withFormat } from '../options.ts';
import { print, printJson } from '../output.ts';

export default function check(command: Command): void {
  withFormat(command)
    .argument('[paths...]')
    .option('--rule <ids>', 'run only these rules or families', commaList)
    .option('--no-cache', 'neither read nor write the cache')
    .action(async (_paths: string[], options: { rule?: string[]; format: string }) => {
      const { project } = openProject();
      const findings = await lint({ project, drift: await findDrift(project) }, { only: options.rule });
      if (options.format === 'json') printJson({ version: 1, findings });
      else for (const f of findings) print(`${f.severity} ${f.rule} ${f.file}:${f.line}: ${f.message} = ${f.hint}`);
      process.exitCode = findings.some(({ severity }) => severity === 'error') ? 1 : 0;
    });
}

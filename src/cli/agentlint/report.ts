import type { Command } from 'commander';
import { notice } from '../output.ts';

async function run({ output, force = false }: { output: string; force?: boolean }): Promise<void> {
  await (await import('../check/write-report.ts')).writeReport(output, force);
  notice(`Wrote ${output}.`);
}

export default function report(command: Command): void {
  command
    .description('write one offline HTML page: findings, traceability, context budgets, tools and handoffs')
    .requiredOption('--output <file>', 'where to write the page')
    .option('--force', 'replace the file even if it is not an earlier report')
    .action(run);
}

import { type Command, Option } from 'commander';
import { GUARDED_RUNTIMES } from '../../config/sections/guard.ts';
import type { GuardedRuntime } from '../../runtimes/tool-calls.ts';
import { runGuard } from '../run-guard.ts';

export default function guard(command: Command): void {
  command
    .summary('judge a tool call, as a pre-tool hook')
    .description(
      'Reads a pre-tool event on standard input. Exits 2 to block a deploy outside its phase, and 0 to raise no ' +
        'objection. "agentgen render --target hooks" registers it.',
    )
    .addOption(new Option('--runtime <name>', 'who sends the event').choices(GUARDED_RUNTIMES).makeOptionMandatory())
    .action(({ runtime }: { runtime: GuardedRuntime }) => runGuard(runtime));
}

import { type Command, InvalidArgumentError, Option } from 'commander';

/** Adds `--format` and its shorthand `--json`. The first format is the default. */
export function withFormat(command: Command, formats: readonly string[] = ['pretty', 'json']): Command {
  return command
    .addOption(new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0]))
    .addOption(new Option('--json', 'short for --format json').implies({ format: 'json' }));
}

/** Parses an option that takes `a,b` and may be repeated. */
export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())].filter(Boolean);
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(value);
}

import { among, isOption, programOf } from './words.ts';

function formatted([format = '', ...values]: readonly string[]): string {
  const placeholder = /%[sbq]/g;
  let text = '';
  let next = 0;
  // printf repeats its format until the values are used up.
  do text += format.replace(placeholder, () => values[next++] ?? '');
  while (next > 0 && next < values.length && text.length < 2 ** 20);
  return text.replaceAll('\\n', '\n');
}

/** What a command prints, where its words show it. That matters once a shell reads it: `echo fly deploy | sh`. */
export function evidentOutput(
  [name = '', ...args]: readonly string[],
  input: string | undefined,
  contentOf: (file: string) => string | undefined,
): string | undefined {
  const program = programOf(name);
  const operands = args.filter((arg) => !isOption(arg));
  switch (program) {
    case 'echo': {
      const flags = /^-[neE]+$/.test(args[0] ?? '') ? args[0] : undefined;
      const text = `${args.slice(flags ? 1 : 0).join(' ')}\n`;
      return flags?.includes('e') ? text.replaceAll('\\n', '\n') : text;
    }
    case 'printf':
      return formatted(args);
    case 'cat':
      return operands[0] === undefined || operands[0] === '-' ? input : contentOf(operands[0]);
    case 'tee':
      return input;
    default:
      // A program's path names the same program.
      return program === 'which' || (among('command type', program) && among('-v -p -P', args[0]))
        ? operands[0]
        : undefined;
  }
}

import { among, isOption, splitOption } from '../shell/words.ts';

export interface Operand {
  word: string;
  /** It follows an option that is not known, or it is an unknown expansion: it may be no subcommand at all. */
  doubtful: boolean;
}

export interface Arguments {
  operands: Operand[];
  /** The last value of each option; '' where there is none. */
  options: Map<string, string>;
}

export interface Grammar {
  /** Options that take a value, separated by white space. */
  valued?: string;
  /** Options that take none. Any other option is read both ways. */
  switches?: string;
}

/** Options may stand anywhere. What follows `--` is for another program, unless no subcommand has come yet. */
export function readArguments(args: readonly string[], { valued, switches }: Grammar): Arguments {
  const operands: Operand[] = [];
  const options = new Map<string, string>();
  let afterUnknown = false;
  for (let index = 0; index < args.length; index++) {
    const word = args[index] as string;
    if (word === '--' && operands.some((operand) => operand.word !== 'run')) break;
    const [name, value] = splitOption(word);
    const takesNext = value === undefined && among(valued, name);
    if (isOption(word)) options.set(name, (takesNext ? args[++index] : value) ?? '');
    else operands.push({ word, doubtful: afterUnknown || word.startsWith('$') });
    afterUnknown = isOption(word) && word !== '--' && value === undefined && !takesNext && !among(switches, name);
  }
  return { operands, options };
}

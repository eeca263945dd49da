import { posix } from 'node:path';
import { remembered } from '../../core/collections.ts';

const lists = new Map<string, Set<string>>();

/** The program that a word names: `./bin/Fly.exe`, `vercel@latest` and `hashicorp/terraform:1.9` lose their trimmings. */
export function programOf(word: string): string {
  return baseName(word)
    .toLowerCase()
    .replace(/(?<=.)[@:].*$|\.(exe|cmd|bat|ps1)$/s, '');
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** With `/` on every system. A path from `~` or from a variable is not below the folder. */
export function resolvePath(folder: string, path: string): string {
  const joined = /^([/\\~$]|[a-z]:[/\\])/i.test(path) ? path : `${folder}/${path}`;
  return posix.normalize(joined.replaceAll('\\', '/'));
}

/** One word for a POSIX shell, whatever the text holds. */
export function shellQuoted(text: string): string {
  return /^[\w./:=@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Whether a list such as `'-u --user'` holds the word. The tables use this form because it reads like a manual. */
export function among(list: string | undefined, word: string | undefined): boolean {
  if (!list || !word) return false;
  return remembered(lists, list, () => new Set(list.split(/\s+/))).has(word);
}

export function isOption(word: string): boolean {
  return word.length > 1 && word.startsWith('-');
}

/** `--name=value` as its two halves. */
export function splitOption(word: string): [name: string, value?: string] {
  const equals = word.indexOf('=');
  return equals < 0 ? [word] : [word.slice(0, equals), word.slice(equals + 1)];
}

interface LeadingOptions {
  /** An option without a value has ''. */
  options: Map<string, string>;
  rest: string[];
}

/** Reads options as getopt does, up to the first operand or `--`: `-Eu root`, `-n10`, `--user=root`. */
export function leadingOptions(args: readonly string[], valued?: string): LeadingOptions {
  const options = new Map<string, string>();
  let next = 0;
  while (isOption(args[next] ?? '')) {
    const word = args[next++] as string;
    if (word === '--') break;
    if (word.startsWith('--') || among(valued, word)) {
      const [name, value] = splitOption(word);
      options.set(name, value ?? (among(valued, name) ? (args[next++] ?? '') : ''));
      continue;
    }
    for (let letter = 1; letter < word.length; letter++) {
      const name = `-${word[letter]}`;
      const takesValue = among(valued, name);
      options.set(name, takesValue ? word.slice(letter + 1) || (args[next++] ?? '') : '');
      if (takesValue) break;
    }
  }
  return { options, rest: args.slice(next) };
}

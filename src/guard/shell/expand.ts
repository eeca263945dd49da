import type { ParameterExpansionPart, Word, WordPart } from 'unbash';

/** What the command line itself reveals. The environment is not consulted: the hook's is not the shell's. */
export interface Knowledge {
  variable(name: string): readonly string[] | undefined;
  /** Judges the commands inside a part, and gives what they print if that is evident. */
  substitute(part: WordPart): string | undefined;
}

/** Marks where a word splits. No shell word can hold this character. */
const BREAK = '\0';
const MAX_ALTERNATIVES = 64;

function parameterValue(part: ParameterExpansionPart, known: Knowledge): readonly string[] | undefined {
  const { parameter, prefix, index, operation } = part;
  const value = prefix ? undefined : known.variable(parameter);
  if (!operation && (!index || /^[@*]$/.test(index.text))) return value;
  // `${KUBECTL:-kubectl}` is taken at its default.
  if (operation?.type === 'Default' && /[-=]/.test(operation.operator) && !index) {
    const fallback = expandText(operation.operand, known);
    return value ?? [fallback];
  }
  known.substitute(part);
  return undefined;
}

function expansionValue(part: WordPart, known: Knowledge): readonly string[] | undefined {
  if (part.type === 'SimpleExpansion') return known.variable(part.text.slice(1));
  if (part.type === 'ParameterExpansion') return parameterValue(part, known);
  const output = known.substitute(part);
  return output !== undefined && part.type === 'CommandExpansion' ? [output.trimEnd()] : undefined;
}

function expandPart(part: WordPart, known: Knowledge, splits: boolean): string {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((inner) => expandPart(inner, known, false)).join('');
    default: {
      const value = expansionValue(part, known)?.join(BREAK);
      // What cannot be known stays as it was written.
      if (value === undefined) return part.text;
      return splits ? value.replace(/\s+/g, BREAK) : value;
    }
  }
}

/** The arguments that a word becomes once quotes are removed and what is known is put in. */
export function expandWord(word: Word, known: Knowledge): string[] {
  if (!word.parts) return [word.value];
  let alternatives = [''];
  for (const part of word.parts) {
    const text = expandPart(part, known, true);
    const endings = part.type === 'BraceExpansion' && text.includes(',') ? text.slice(1, -1).split(',') : [text];
    alternatives = alternatives.flatMap((start) => endings.map((end) => start + end)).slice(0, MAX_ALTERNATIVES);
  }
  const fields = alternatives.flatMap((alternative) => alternative.split(BREAK));
  return /["']/.test(word.text) ? fields : fields.filter(Boolean);
}

/** For the places where the shell does not split: an assignment, a redirection, a heredoc. */
export function expandText(
  { parts, value, text }: { parts?: readonly WordPart[]; value?: string; text: string },
  known: Knowledge,
): string {
  if (!parts) return value ?? text;
  return parts
    .map((part) => expandPart(part, known, false))
    .join('')
    .replaceAll(BREAK, ' ');
}

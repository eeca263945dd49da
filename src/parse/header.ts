import { isRecord } from '../core/collections.ts';
import type { Edit } from '../core/edit.ts';
import type { Range } from '../core/range.ts';
import { type Fields, readLineFields } from './line-fields.ts';
import { Source } from './source.ts';

export interface HeaderFault {
  /** Completes "The frontmatter …". */
  problem: string;
  hint: string;
  range: Range;
  fix?: Edit[];
  /** The keys whose values need quotes, where nothing else is wrong. */
  unquotedKeys?: string[];
}

/** The frontmatter of a rule, skill or subagent, with what would keep a runtime from reading it. */
export interface Header {
  present: boolean;
  /** After a fault, what its author meant, as far as that can be told. */
  fields: Fields;
  fault?: HeaderFault;
}

export const NO_FIELDS: Fields = { value: {}, ranges: {} };

/** A block that was meant as frontmatter holds one of these keys. */
const TELLING_KEY = /^(name|description|paths|globs|alwaysApply|applyTo|trigger|inclusion):/m;
/** What people put above it: blank lines, comments, a title, or a pasted code fence. */
const PREAMBLE =
  /^(?:```\w*\n)?(?:[ \t]*\n|<!--(?:(?!-->)[\s\S])*-->[ \t]*\n|(?![`~<]|---)\S.*\n){0,12}[ \t]*(?=---[ \t]*\n[\w-]+:)/;
/** `key: value` or `- value` on one line, where the value is neither quoted nor a block. */
const PLAIN_VALUE = /^(?:([\w-]+):|[ \t]*-)[ \t]+([^\s"'|>].*)$/gm;

export function readHeader(source: Source, dialect: 'yaml' | 'lines' = 'yaml'): Header {
  const frontmatter = source.frontmatter();
  if (!frontmatter) return unrecognised(source);
  const { data, error, yaml, yamlStart } = frontmatter;
  if (dialect === 'yaml' && isRecord(data.value)) return { present: true, fields: { ...data, value: data.value } };
  const header = { present: true, fields: readLineFields(source, yamlStart, yamlStart + yaml.length) };
  if (dialect === 'lines' || (!error && data.value === null)) return header;
  if (!error) {
    const hint = 'Write one "key: value" to a line, with a space after the colon.';
    return { ...header, fault: { problem: 'is not a map of keys', hint, range: source.lineRange(2) } };
  }
  const fault = missingQuotes(source, yaml, yamlStart) ?? {
    problem: `is not valid YAML (${/^[\w-]+:\u00a0/m.test(yaml) ? 'a no-break space follows a colon' : error.message})`,
    hint: 'Quote any value that holds ": ", and indent the lines that continue one.',
    range: error.range,
  };
  return { ...header, fault };
}

/** The fault, if quoting each value that is not YAML as it stands mends the whole block. */
function missingQuotes(source: Source, yaml: string, yamlStart: number): HeaderFault | undefined {
  const fix: Edit[] = [];
  const unquotedKeys: string[] = [];
  let cause: string | undefined;
  const mended = yaml.replace(PLAIN_VALUE, (line: string, key: string | undefined, padded: string, index: number) => {
    const value = padded.trimEnd();
    const start = yamlStart + index;
    const isOpenList = /^[[{]/.test(value) && key !== 'argument-hint' && key !== 'description';
    if (isOpenList || (key === undefined && !value.startsWith('*')) || !source.yaml(start, start + line.length).error)
      return line;
    const prefix = line.slice(0, -padded.length);
    const text = JSON.stringify(value);
    fix.push({ range: source.range(start + prefix.length, start + prefix.length + value.length), text });
    unquotedKeys.push(key ?? '-');
    cause ??= /:(\s|$)/.test(value) ? 'an unquoted value holds a colon' : `an unquoted value starts with "${value[0]}"`;
    return prefix + text;
  });
  if (!fix[0] || new Source(source.path, mended).yaml().error) return undefined;
  return {
    problem: `is not valid YAML (${cause})`,
    hint: 'Put the value in quotes.',
    range: fix[0].range,
    fix,
    unquotedKeys,
  };
}

/** There is no closed block on line 1. Was one meant? */
function unrecognised(source: Source): Header {
  const absent = { present: false, fields: NO_FIELDS };
  const preamble = PREAMBLE.exec(source.text.slice(0, 4000))?.[0];
  if (preamble === undefined) return absent;
  const block = new Source(source.path, source.text.slice(preamble.length)).frontmatter();
  if (preamble === '') {
    const fault = {
      problem: 'is never closed',
      hint: 'End it with a line of three hyphens.',
      range: source.lineRange(1),
    };
    return { ...absent, present: true, fault };
  }
  if (!block || !TELLING_KEY.test(block.yaml)) return absent;
  const start = preamble.length + block.yamlStart;
  const end = preamble.length + block.bodyStart;
  const comments = preamble.trim();
  const isMovable = (comments === '' || /^<!--.*-->$/s.test(comments)) && source.text[end - 1] === '\n';
  const fix = [
    { range: source.range(0, preamble.length), text: '' },
    { range: source.range(end, end), text: comments && `${comments}\n` },
  ];
  return {
    present: true,
    fields: readLineFields(source, start, start + block.yaml.length),
    fault: {
      problem: 'does not start on line 1',
      hint: 'Move what stands above it to below it.',
      range: source.lineRange(source.index.lineAt(preamble.length)),
      ...(isMovable && { fix }),
    },
  };
}

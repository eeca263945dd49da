import { isRecord } from '../../core/collections.ts';
import { type Place, place } from '../../core/range.ts';
import { listed } from '../../core/text.ts';
import { Datum } from '../../parse/datum.ts';
import type { Header, HeaderFault } from '../../parse/header.ts';
import type { HeaderFormat, ValueType } from '../../runtimes/parts/skills.ts';

/** A reason why one runtime drops a skill or subagent. `agentlint context` and the rules both report these. */
export interface LoadFailure {
  cause:
    | 'file-name'
    | 'place'
    | 'link'
    | 'byte-order-mark'
    | 'frontmatter'
    | 'missing-key'
    | 'value'
    | 'name'
    | 'too-long'
    | 'unknown-key'
    | 'unknown-tool';
  /** A clause about the file, such as `it has no "name"`. */
  why: string;
  at: Place;
  key?: string;
  hint?: string;
}

/** A header as one runtime reads it. */
export interface HeaderReading {
  fields: Datum;
  /** Set if the runtime cannot read the keys. */
  fault?: HeaderFault;
}

/** Whether a runtime reads the keys in spite of this fault. */
export function forgives(
  { forgives: forgiven = {} }: HeaderFormat,
  { cause, unquoted = [], repeatsKey }: HeaderFault,
): boolean {
  if (cause === 'fences' || cause === 'list') return false;
  if (forgiven.anySyntax) return true;
  if (cause === 'tabs') return forgiven.tabs === true;
  if (cause === 'duplicate-key') return forgiven.duplicateKeys === true;
  if (repeatsKey && !forgiven.duplicateKeys) return false;
  // No runtime puts an item of a list in quotes.
  return cause === 'unquoted' && unquoted.every(({ key, value }) => key !== '-' && forgiven.unquoted?.test(value));
}

export function isReadable(format: HeaderFormat, { present, fault }: Header): boolean {
  return present && (!fault || forgives(format, fault));
}

/** Returns the keys as a runtime of this format reads them. */
export function readAs(format: HeaderFormat, path: string, header: Header): HeaderReading {
  const { fields, fault } = (format.endsAtAnyDashes && header.dashes?.before) || header;
  return { fields: new Datum(path, fields), fault: fault && !forgives(format, fault) ? fault : undefined };
}

const TYPE_WORDS: Record<ValueType, string> = {
  text: 'text',
  boolean: 'true or false',
  number: 'a number',
  list: 'a list',
  map: 'a map',
  blank: 'blank',
};

function typeOf(value: unknown): ValueType {
  if (typeof value === 'string') return 'text';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number') return 'number';
  return Array.isArray(value) ? 'list' : isRecord(value) ? 'map' : 'blank';
}

function* wrongTypes({ types = {}, required }: HeaderFormat, fields: Datum): Iterable<LoadFailure> {
  for (const key of fields.keys()) {
    const wanted = Object.hasOwn(types, key) ? types[key] : undefined;
    if (!wanted) continue;
    const { value } = fields.get(key);
    const type = typeOf(value);
    if (wanted.includes(type) || (type === 'blank' && required.includes(key))) continue;
    const words = listed(
      wanted.flatMap((each) => (each === 'blank' ? [] : TYPE_WORDS[each])),
      'or',
    );
    const hint =
      wanted[0] === 'text' && type !== 'blank' && type !== 'map' ? 'Put the value in quotes.' : `Write ${words}.`;
    const found = type === 'boolean' ? String(value) : TYPE_WORDS[type];
    const { at } = fields.get(key);
    yield { cause: 'value', why: `"${key}" is ${found}, not ${TYPE_WORDS[wanted[0] ?? 'text']}`, at, key, hint };
  }
}

/** What a runtime holds against the keys that skills and subagents have in common. */
export function* keyRefusals(format: HeaderFormat, fields: Datum): Iterable<LoadFailure> {
  for (const key of format.required) {
    const field = fields.get(key);
    if (field.exists && field.text?.trim() !== '') continue;
    yield { cause: 'missing-key', why: `it has no "${key}"`, at: field.exists ? field.at : place(fields.file), key };
  }
  yield* wrongTypes(format, fields);
  const name = fields.get('name');
  if (name.text && format.badName?.pattern.test(name.text))
    yield { cause: 'name', why: `its name ${format.badName.description}`, at: name.at };
}

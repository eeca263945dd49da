import type { Argument, Shape } from './facts.ts';
import type { Field } from './field.ts';

const TYPE_WORDS: Record<string, string[]> = {
  string: ['string', 'str', 'text', 'date', 'datetime', 'email', 'url', 'uri', 'uuid', 'path'],
  number: ['number', 'float', 'double', 'decimal'],
  integer: ['integer', 'int'],
  boolean: ['boolean', 'bool'],
  array: ['array', 'list'],
  object: ['object', 'map', 'dict'],
  null: ['null'],
};
/** `string[]`, `array<string>`, `list[string]` or `list of strings`. */
const LIST_OF = /^(?:(\w+)\[\]|(?:array|list)(?:<(.+)>|\[(.+)\]| of (\w+?)s?))$/i;
/** `string?`, `string (optional)` or `optional string`. */
const OPTIONAL = /^optional |\?$|[ ,]\(?optional\)?$/i;
const SCHEMA_KEYWORDS = new Set(
  `type enum const items properties required optional description title default examples format pattern nullable
   minimum maximum minLength maxLength minItems maxItems additionalProperties $schema`.split(/\s+/),
);

function typeNamed(word: string): string | undefined {
  return Object.keys(TYPE_WORDS).find((type) => TYPE_WORDS[type]?.includes(word.toLowerCase()));
}

/** `1 | 2` admits the numbers as well as the strings. */
function readings(word: string): unknown[] {
  if (word === 'true' || word === 'false') return [word === 'true', word];
  return /^-?\d+(?:\.\d+)?$/.test(word) ? [Number(word), word] : [word];
}

/** A type word or choices. Any other text is a description, which every value fits. */
function shorthand(text: string): Shape & { items?: Shape } {
  const element = LIST_OF.exec(text)?.slice(1).find(Boolean);
  if (element) return { types: ['array'], items: shorthand(element) };
  const words = text.split('|').map((word) => word.trim().replace(/^["']|["']$/g, ''));
  if (words.length === 1) {
    const type = typeNamed(/^(\w+)(?:$|[,:;(]| [-–—(])/.exec(text)?.[1] ?? '');
    return type ? { types: [type] } : {};
  }
  // `email | text` are choices, although each alone would be a type.
  const isUnion = words.every((word) => Object.hasOwn(TYPE_WORDS, word));
  return isUnion ? { types: words } : { choices: words.flatMap(readings) };
}

function isJsonSchema(field: Field): boolean {
  if (field.get('properties').isMap || Array.isArray(field.get('enum').value)) return true;
  const types = field.get('type').items();
  const isTyped = types.length > 0 && types.every((type) => typeNamed(String(type.value)));
  return isTyped && field.entries().every(({ key }) => SCHEMA_KEYWORDS.has(key));
}

function jsonSchemaShape(field: Field): Shape {
  const bound = (...keys: string[]): number | undefined => {
    const { value } = field.get(...keys);
    return Number.isFinite(value) ? Number(value) : undefined;
  };
  const types = field.get('type').items();
  const choices = field.get('enum', 'const').items();
  return {
    types: types.length > 0 ? types.flatMap((type) => typeNamed(String(type.value)) ?? []) : undefined,
    choices: choices.length > 0 ? choices.map(({ value }) => value) : undefined,
    minimum: bound('minimum'),
    maximum: bound('maximum'),
    min_size: bound('minLength', 'minItems'),
    max_size: bound('maxLength', 'maxItems'),
    pattern: field.get('pattern').text(),
  };
}

function shapeOf(field: Field): Shape & { items?: Shape } {
  if (isJsonSchema(field)) {
    return { ...jsonSchemaShape(field), items: field.has('items') ? shapeOf(field.get('items')) : undefined };
  }
  if (field.isMap) return { types: ['object'] };
  if (!Array.isArray(field.value)) return shorthand(field.text()?.replace(OPTIONAL, '').trim() ?? '');
  const [first, second] = field.items();
  return second ? { choices: field.value } : { types: ['array'], items: first && shapeOf(first) };
}

function isOptional(field: Field): boolean {
  if (!field.isMap) return field.key.endsWith('?') || OPTIONAL.test(field.text() ?? '');
  return field.get('required').value === false || field.get('optional').value === true;
}

function members(field: Field, path: string[], parentRequired: boolean): Argument[] {
  // At the top, `{ type: string }` is an argument called "type".
  const isSchema =
    path.length > 0 ? isJsonSchema(field) : field.get('properties').isMap && field.has('type', 'required');
  const required = field.get('required').items();
  return (isSchema ? field.get('properties') : field).entries().flatMap((member) => {
    const isRequired = isSchema ? required.some(({ value }) => value === member.key) : !isOptional(member);
    const argument = {
      path: [...path, member.key.replace(/\?$/, '')],
      required: parentRequired && isRequired,
      ...shapeOf(member),
    };
    return [argument, ...members(member, argument.path, argument.required)];
  });
}

/** The fields of a schema, nested ones included, from the templates' shorthand or from JSON Schema. */
export function readSchema(field: Field): Argument[] {
  if (field.get('type').value === 'object' && isJsonSchema(field) && !field.has('properties')) return [];
  return field.items().flatMap((item) => {
    if (item.isMap && item !== field && item.has('name') && item.has('type')) {
      const path = [item.get('name').text() ?? ''];
      return { path, required: !isOptional(item), ...shapeOf(item.get('type')) };
    }
    if (item.isMap) return members(item, [], true);
    if (item !== field) return item.sentences().map((name) => ({ path: [name], required: true }));
    if (item.prose()) item.warn(`${field.key} is not a map, so no field is checked.`, 'Write "field: type" lines.');
    return [];
  });
}

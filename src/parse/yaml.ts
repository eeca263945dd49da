import {
  CORE_SCHEMA,
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  type Event,
  floatCoreTag,
  getScalarValue,
  mergeTag,
  NOT_RESOLVED,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from 'js-yaml';
import { FileError } from '../core/errors.ts';
import type { Range } from '../core/range.ts';
import { count } from '../core/text.ts';
import { LIMITS } from './limits.ts';
import { type Located, pointer, type SyntaxProblem } from './located.ts';

/** `documents` is empty for a blank text and after a syntax error. */
export interface ParsedYaml {
  documents: Located[];
  error?: SyntaxProblem;
}

/** Maps offsets in the YAML text to a range in the file that holds it. */
export type Locate = (start: number, end: number) => Range;

interface Extent {
  start: number;
  end: number;
  /** Characters and nodes once aliases are expanded. */
  weight: number;
}

/** `.inf` and `.nan` stay text: JSON has no such numbers, so a cached fact would differ from a fresh one. */
const finiteFloatTag = defineScalarTag(floatCoreTag.tagName, {
  ...floatCoreTag,
  resolve(...args) {
    const value = floatCoreTag.resolve(...args);
    return Number.isFinite(value) ? value : NOT_RESOLVED;
  },
});

const SCHEMA = CORE_SCHEMA.withTags(mergeTag, finiteFloatTag);

/** Throws `FileError` past a limit; a syntax error is a result, because rules report it in their own terms. */
export function parseYaml(file: string, text: string, locate: Locate): ParsedYaml {
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.nesting });
    const ranges = new EventReader(file, text, events, locate).documents();
    const values = constructFromEvents(events, { source: text, schema: SCHEMA });
    return { documents: values.map((value, index) => ({ value, ranges: ranges[index] ?? {} })) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    const range = locate(offset, offset);
    if (error.reason.includes('maxDepth')) {
      throw new FileError(file, 'too-complex', `YAML is nested more than ${LIMITS.nesting} deep.`, range);
    }
    return { documents: [], error: { message: error.reason, range } };
  }
}

/** Collects positions, and weighs aliases before anything expands them. */
class EventReader {
  #next = 0;
  #lastOffset = 0;
  #expanded = 0;
  #ranges: Located['ranges'] = {};
  readonly #anchorWeights = new Map<string, number>();

  constructor(
    readonly file: string,
    readonly text: string,
    readonly events: Event[],
    readonly locate: Locate,
  ) {}

  documents(): Located['ranges'][] {
    const documents: Located['ranges'][] = [];
    while (this.#next++ < this.events.length) {
      this.#ranges = {};
      while (!this.#closes()) this.#value('');
      documents.push(this.#ranges);
    }
    return documents;
  }

  #closes(): boolean {
    const event = this.events[this.#next];
    if (event && event.type !== EVENT_ID.POP) return false;
    this.#next++;
    return true;
  }

  #value(at: string, key?: Extent): Extent {
    const extent = this.#node(at);
    const value = this.locate(extent.start, extent.end);
    this.#ranges[at] = key ? { key: this.locate(key.start, key.end), value } : { value };
    return extent;
  }

  #node(at: string): Extent {
    const event = this.events[this.#next++];
    if (!event || !('anchorStart' in event)) return { start: this.#lastOffset, end: this.#lastOffset, weight: 1 };
    const anchor = event.anchorStart < 0 ? undefined : this.text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.#alias(anchor ?? '', event.anchorStart - 1, event.anchorEnd);
    // While its node is open an anchor weighs infinitely much, which refuses cycles.
    if (anchor) this.#anchorWeights.set(anchor, Number.POSITIVE_INFINITY);
    const extent =
      event.type === EVENT_ID.SCALAR
        ? this.#scalar(event)
        : this.#collection(at, event.start, event.type === EVENT_ID.MAPPING);
    if (anchor) this.#anchorWeights.set(anchor, extent.weight);
    this.#lastOffset = extent.end;
    return extent;
  }

  #scalar({ valueStart, valueEnd, style }: ScalarEvent): Extent {
    if (valueStart < 0) return { start: this.#lastOffset, end: this.#lastOffset, weight: 1 };
    const quote = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
    const length = quote ? valueEnd - valueStart : this.text.slice(valueStart, valueEnd).trimEnd().length;
    return { start: valueStart - quote, end: valueStart + length + quote, weight: length + 1 };
  }

  #collection(at: string, start: number, isMapping: boolean): Extent {
    const extent = { start, end: start, weight: 1 };
    this.#lastOffset = start;
    for (let index = 0; !this.#closes(); index++) {
      const event = this.events[this.#next];
      const name = isMapping && event?.type === EVENT_ID.SCALAR ? getScalarValue(this.text, event) : index;
      const key = isMapping ? this.#node(at + pointer([index, 'key'])) : undefined;
      const value = this.#value(at + pointer([name]), key);
      extent.end = value.end;
      extent.weight += value.weight + (key?.weight ?? 0);
    }
    return extent;
  }

  #alias(anchor: string, start: number, end: number): Extent {
    const weight = this.#anchorWeights.get(anchor) ?? 0;
    this.#expanded += weight;
    if (this.#expanded > LIMITS.aliasExpansion) {
      const message = `YAML aliases refer to themselves or expand past ${count(LIMITS.aliasExpansion, 'character')}.`;
      throw new FileError(this.file, 'too-complex', message, this.locate(start, end));
    }
    return { start, end, weight };
  }
}

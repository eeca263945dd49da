import * as z from 'zod';
import { type GuardSettings, guardKeys } from '../config/sections/guard.ts';
import { validate } from '../config/validate.ts';
import { UserError } from '../core/errors.ts';
import { Source } from '../parse/source.ts';

export type ParsedSettings = { settings: GuardSettings } | { problem: string };

/** Reads the `guard` section alone: a slip in a lint rule's name must not change what is blocked. */
export function parseSettings(file: string, text: string): ParsedSettings {
  try {
    const { documents, error } = new Source(file, text).yaml();
    if (error) throw new UserError(`Invalid YAML: ${error.message}.`, { at: { file, ...error.range } });
    const data = documents.find(({ value }) => value !== null) ?? { value: {}, ranges: {} };
    return { settings: validate(z.object(guardKeys), data.value, { file, data }).guard };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { problem: error.hint ? `${error.message} ${error.hint}` : error.message };
  }
}

import { validate } from '../config/validate.ts';
import { isRecord } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import { compareText } from '../core/text.ts';
import { Source } from '../parse/source.ts';
import type { Project } from '../project/project.ts';
import defer * as format from './baseline-schema.ts';
import type { Fingerprint } from './fingerprint.ts';

/** The accepted findings; none if the project has no baseline. */
export function readBaseline({ workspace, config }: Project): Fingerprint[] {
  const file = config.baseline;
  // Read as bytes: the baseline of a large project may pass the limit for text.
  const bytes = workspace.readBytes(file);
  if (!bytes) return [];
  const { data, error } = new Source(file, Buffer.from(bytes).toString()).json();
  if (error) {
    const hint = 'Mend it, or delete it and run "agentlint check --update-baseline".';
    throw new UserError(`Invalid JSON: ${error.message}.`, { at: { file, line: error.range.line }, hint });
  }
  if (isRecord(data.value) && Number(data.value.version) > format.FORMAT_VERSION) {
    throw new UserError('A later version of agentlint wrote this baseline.', {
      at: { file },
      hint: 'Upgrade agentlint.',
    });
  }
  return validate(format.baselineSchema, data.value, { file, data }).findings;
}

/** Sorted without regard to lines, so that moving text does not change the file. */
export function formatBaseline(accepted: readonly Fingerprint[]): string {
  const keyOf = ({ file, rule, message, lineHash }: Fingerprint): string => [file, rule, message, lineHash].join('\0');
  const findings = accepted.toSorted((a, b) => compareText(keyOf(a), keyOf(b)));
  return `${JSON.stringify({ version: format.FORMAT_VERSION, findings }, null, 2)}\n`;
}

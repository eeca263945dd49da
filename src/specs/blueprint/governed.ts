import type { ZodType } from 'zod';
import type { OptionTypes } from '../../config/option-types.ts';
import type { Artifact, Reader } from '../../project/define.ts';
import type { Project } from '../../project/project.ts';
import { OTHER_DOCUMENTS } from './families.ts';

/** The option of a rule that enforces a convention of `.blueprint` projects, which others may wish to adopt. */
export const otherDialectsOption = (z: OptionTypes): ZodType<boolean> =>
  z
    .boolean()
    .default(false)
    .describe('Also check the documents of Spec Kit, Kiro, BMAD and OpenSpec, which have no such convention.');

/** A reader's facts about the documents that the convention governs. */
export function governed<Facts>(project: Project, reader: Reader<Facts>, otherDialects: boolean): Artifact<Facts>[] {
  const isBlueprint = (path: string): boolean => project.kindsOf(path).some(({ id }) => !OTHER_DOCUMENTS.includes(id));
  return project.all(reader).filter(({ path }) => otherDialects || isBlueprint(path));
}

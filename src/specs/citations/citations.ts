import { FILE_START, type Place, place } from '../../core/range.ts';
import type { Project } from '../../project/project.ts';
import type { Citation } from './citation.ts';
import citationsReader from './citations.reader.ts';
import type { Doubt } from './doubts.ts';
import { isOwnSource } from './resolve/files.ts';
import type { Resolution, Target } from './resolve/resolution.ts';
import { resolve } from './resolve/resolve.ts';

export interface Resolved extends Citation {
  /** The citing file. */
  file: string;
  resolution: Resolution;
}

/** A citation that leads somewhere. */
export interface Sound extends Resolved {
  target: Target;
}

/** The id at the start of a definition is read like any other, and would cite itself. */
export function isDefinition({ file, range, resolution }: Resolved): boolean {
  const { target } = resolution.status === 'resolved' ? resolution : {};
  const own = target?.file === file ? target.part?.range : undefined;
  return own?.line === range.line && own.endColumn === range.endColumn;
}

/** A citation with where it leads. A doubt about whose file it names is lifted if the project shows it to be its own. */
export function resolveCitation(project: Project, file: string, citation: Citation): Resolved {
  const { doubt, document, owner = '' } = citation;
  const isOwn = doubt === 'other-owner' && document.by === 'path' && isOwnSource(project, file, document.path, owner);
  return { ...citation, doubt: isOwn ? undefined : doubt, file, resolution: resolve({ project, file, citation }) };
}

/** Why a citation counts neither as sound nor as broken, if it does not. */
export function passedOverFor({ doubt, resolution }: Resolved): Doubt | undefined {
  if (resolution.status === 'resolved') return undefined;
  return doubt ?? (resolution.status === 'unknown' ? resolution.doubt : undefined);
}

function resolveAll(project: Project): Resolved[] {
  return project
    .all(citationsReader)
    .flatMap(({ path, facts }) => facts.citations.map((citation) => resolveCitation(project, path, citation)))
    .filter((citation) => !passedOverFor(citation) && !isDefinition(citation));
}

/** Every citation that is known to be sound or broken, in the order of paths and positions. */
export function citationsOf(project: Project): Resolved[] {
  return project.derive(resolveAll);
}

function keepSound(project: Project): Sound[] {
  return citationsOf(project).flatMap((citation) =>
    citation.resolution.status === 'resolved' ? { ...citation, target: citation.resolution.target } : [],
  );
}

export function soundCitations(project: Project): Sound[] {
  return project.derive(keepSound);
}

export function placeOf({ file, part }: Target): Place {
  return place(file, part?.range ?? FILE_START);
}

import { posix } from 'node:path';
import { listed } from '../../core/text.ts';
import { bodyAt } from '../runtime-files/links.ts';
import type { FoundSource, ImportContext, Skipped, SourceKind } from './define.ts';
import { sourcePath } from './existing.ts';
import { omit, unsaidLines, withFields } from './frontmatter.ts';
import { checkSource } from './original.ts';
import { nameKey, type Twins } from './twins.ts';

export interface SourceFile {
  path: string;
  content: string | Uint8Array;
  executable?: boolean;
}

/** One source, and what it was made of. */
export interface Lift {
  kind: SourceKind | 'prompt';
  source: string;
  from: string[];
  /** What is to be written. Empty if the source says it all already. */
  files: SourceFile[];
  /** What a render may replace from now on, for as long as `source` exists. */
  originals: { path: string; target: string; source: string }[];
  notes: string[];
}

/** Such as `@../docs/a.md`. Unlike a link, it is not adjusted when the text moves. */
const RELATIVE_IMPORT = /(^|\s)@\.\.?\//;

/** Gives each new source a name that no other source, and no file that stays, has. */
export function nameGiver(all: readonly Twins[], skipped: readonly Skipped[]): (twins: Twins) => string {
  const taken = new Set([
    ...all.filter(({ exists }) => exists).map(({ lead }) => nameKey(lead)),
    ...skipped.flatMap(({ holds }) => (holds ? nameKey(holds) : [])),
  ]);
  const wanted = new Set(all.map(({ lead }) => nameKey(lead)));
  return ({ lead }) => {
    const stem = lead.runtime ? `${lead.name}-${lead.runtime}` : lead.name;
    const isFree = (name: string): boolean =>
      !taken.has(nameKey({ ...lead, name })) && (name === lead.name || !wanted.has(nameKey({ ...lead, name })));
    let name = [lead.name, stem].find(isFree);
    for (let number = 2; !name; number++) name = [`${stem}-${number}`].find(isFree);
    taken.add(nameKey({ ...lead, name }));
    return name;
  };
}

/** The lead's text, with the keys that only its twins have, and as comments whatever no key carries. */
function mergedText(
  { lead, exists, targets }: Twins,
  members: readonly FoundSource[],
): { text: string; comments: number } {
  const added: Record<string, unknown> = Object.assign({}, ...members.map(({ fields }) => fields).reverse());
  const text = withFields(lead.text, { ...omit(added, Object.keys(lead.fields)), ...(!exists && { targets }) });
  const comments = members.flatMap(({ original, header }) =>
    unsaidLines(header, text).map((line) => `From ${original}: ${line.replace(/^#\s*/, '')}`),
  );
  return { text: withFields(text, {}, comments), comments: comments.length };
}

function bundledFiles({ project }: ImportContext, folder: string, members: readonly FoundSource[]): SourceFile[] {
  const { workspace } = project;
  const files = new Map<string, SourceFile>();
  for (const { original, files: names = [] } of members) {
    for (const name of names) {
      const [from, path] = [`${posix.dirname(original)}/${name}`, `${folder}/${name}`];
      const content = workspace.readBytes(from);
      if (!content || files.has(path) || (workspace.entry(`${folder}/SKILL.md`) && workspace.entry(path))) continue;
      files.set(path, { path, content, executable: workspace.entry(from)?.executable });
    }
  }
  return [...files.values()];
}

function originalsOf({ original, runtime, files = [] }: FoundSource, source: string): Lift['originals'] {
  if (!runtime) return [];
  const beside = (file: string, name: string): string => `${posix.dirname(file)}/${name}`;
  return [
    { path: original, target: runtime, source },
    ...files.map((name) => ({ path: beside(original, name), target: runtime, source: beside(source, name) })),
  ];
}

/** Undefined for a source that exists and gains no original. */
export function compose(context: ImportContext, twins: Twins, giveName: (twins: Twins) => string): Lift | undefined {
  const { lead, exists, targets } = twins;
  // Another tool's source outlives its import, and must not bring back what the user has since taken out of ours.
  const members = exists ? twins.members.filter(({ runtime }) => runtime) : twins.members;
  if (members.length === 0) return undefined;
  const name = exists ? lead.name : giveName(twins);
  const source = exists ? lead.original : sourcePath(context.base, lead.kind, name);
  const { text: merged, comments } = mergedText(twins, members);
  // A skill's links stay among its own files.
  const keepsLinks = exists || lead.kind === 'skill';
  const text = keepsLinks ? merged : bodyAt(context.project, { body: merged, origin: { file: lead.original } }, source);
  checkSource(lead.kind, lead.original, text);
  const isLimited = !exists && lead.kind === 'subagent' && lead.runtime && targets;
  const movesImports = lead.kind === 'rule' && lead.original.includes('/') && RELATIVE_IMPORT.test(lead.body);
  const notes = [
    ...members.flatMap((member) => member.notes),
    ...twins.notes,
    name !== lead.name && `The name "${lead.name}" is taken.`,
    comments > 0 && 'Frontmatter that no key of ours carries is kept as comments.',
    isLimited && `Its limits on tools hold only in ${listed(targets)}, so "targets" keeps it there.`,
    movesImports && 'It has relative @imports, which may break where it is rendered. Check them.',
  ];
  return {
    kind: lead.kind,
    source,
    from: [...new Set(members.map(({ original }) => original))],
    // The source last: a skill counts as imported once it has its SKILL.md.
    files: [
      ...bundledFiles(context, posix.dirname(source), members),
      ...(exists && text === lead.text ? [] : [{ path: source, content: text }]),
    ],
    originals: members.flatMap((member) => originalsOf(member, source)),
    notes: [...new Set(notes.filter((note) => typeof note === 'string'))],
  };
}

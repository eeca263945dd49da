import { normalise } from '../../core/text.ts';
import type { Runtime } from '../../runtimes/define.ts';
import { baseOf } from '../../runtimes/paths.ts';
import instructions from '../instructions/instructions.kind.ts';
import outline from '../instructions/outline.reader.ts';
import type { Project } from '../project.ts';
import { type ChainFile, instructionChain, instructionSettings } from './chain.ts';
import type { Loaded, Loading, WorkedOn } from './define.ts';
import { followImports, type ImportSyntax } from './imports.ts';

const LOST_IMPORTS = {
  punctuated: 'punctuation is attached to its import',
  'too-deep': 'it is too many imports deep',
};

function withoutComments(project: Project, file: string): string {
  const text = project.text(file) ?? '';
  const comments = text.includes('<!--') ? (project.facts(outline, file)?.comments ?? []) : [];
  return comments.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}

/** Adds a file, each of its imports after the file that holds it, and the imports that are lost. */
export function loadWithImports(
  project: Project,
  loading: Loading,
  first: Loaded,
  syntax?: ImportSyntax,
  stripsComments = false,
): void {
  const isLoaded = (file: string): boolean => loading.loaded.some((each) => each.file === file);
  const imports = syntax ? followImports(project, [first.file], syntax) : [];
  const add = (entry: Loaded): void => {
    if (isLoaded(entry.file)) return;
    loading.loaded.push(entry);
    for (const { at, file, state } of imports) {
      if (at.file !== entry.file || state === 'missing') continue;
      const text = stripsComments ? withoutComments(project, file) : (project.text(file) ?? '');
      if (state === 'loaded') add({ file, reason: 'import', via: at.file, text });
      else loading.never.push({ file, why: `${LOST_IMPORTS[state]} (${at.file}:${at.line})` });
    }
  };
  add(first);
}

export function atImports({ instructions }: Runtime): ImportSyntax | undefined {
  return instructions.imports && { syntax: 'at', maxHops: instructions.imports.maxHops };
}

function textOf(project: Project, runtime: Runtime, { file, cut }: ChainFile): string {
  if (runtime.instructions.stripsComments) return withoutComments(project, file);
  // A limit on bytes counts them as saved.
  const raw = project.raw(file) ?? '';
  if (cut)
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(Buffer.from(raw).subarray(0, cut.keptBytes), {
      stream: true,
    });
  return runtime.instructions.maxChainBytes ? raw : normalise(raw);
}

export function loadInstructions(project: Project, runtime: Runtime, { folder }: WorkedOn, loading: Loading): void {
  const chain = instructionChain(project, runtime, folder);
  for (const link of chain) {
    const { file, displacedBy, isExcluded, cut } = link;
    if (displacedBy) loading.never.push({ file, why: `${displacedBy} is read in its place` });
    else if (isExcluded) loading.never.push({ file, why: `${runtime.instructions.settings?.file} excludes it` });
    else if (cut?.keptBytes === 0) loading.never.push({ file, why: 'the files above it use up the limit' });
    else {
      const why =
        link.folder === '' ? ({ reason: 'always' } as const) : ({ reason: 'folder', via: link.folder } as const);
      const entry = {
        file,
        ...why,
        text: textOf(project, runtime, link),
        cut: cut && { line: cut.line, lostBytes: cut.lostBytes },
      };
      loadWithImports(project, loading, entry, atImports(runtime), runtime.instructions.stripsComments);
    }
  }
  const names = [...instructionSettings(project, runtime).nested, ...(runtime.instructions.fallback ?? [])];
  for (const { path: file, facts } of project.all(instructions)) {
    if (chain.some((link) => link.file === file)) continue;
    const base = names.map((name) => baseOf(file, name)).findLast((each) => each !== undefined);
    const displacedBy =
      base && instructionChain(project, runtime, base).find((link) => link.file === file)?.displacedBy;
    if (displacedBy) loading.never.push({ file, why: `${displacedBy} is read in its place` });
    else if (base) loading.later.push({ file, why: `for work in ${base}` });
    else
      loading.never.push({
        file,
        why: facts.properName ? `it is not named ${facts.properName}` : `${runtime.name} does not look for it`,
      });
  }
}

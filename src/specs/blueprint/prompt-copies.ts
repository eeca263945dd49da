import { posix } from 'node:path';
import { type Place, place } from '../../core/range.ts';
import { Source } from '../../parse/source.ts';
import type { Artifact } from '../../project/define.ts';
import type { Project } from '../../project/project.ts';
import { agentNameIn } from './agents.ts';
import embeddedPrompts, { type EmbeddedPrompt, PIPELINE_KINDS, type PipelineSkill } from './embedded-prompts.reader.ts';
import { blueprintFolderOf } from './families.ts';
import prompts from './prompt.kind.ts';
import type { Prompt } from './prompt.ts';
import { folded } from './sections.ts';

/** A line of a prompt, with its words apart from markup and list numbers. */
export interface PromptLine {
  line: number;
  text: string;
  words: string;
}

/** A prompt in a skill, and the runtime prompt for the same job. */
export interface PromptPair {
  skill: string;
  embedded: EmbeddedPrompt;
  original: Artifact<Prompt>;
  /** It is meant to say what the original says. */
  isCopy: boolean;
  /** Most lines of each stand in the other. */
  isAlike: boolean;
  /** The lines that only the original has, and those that only the skill has. */
  lacking: PromptLine[];
  added: PromptLine[];
}

type Prompts = Pick<PromptPair, 'skill' | 'embedded' | 'original'>;

/** With no name to go by, this share of the lines of each must stand in the other. */
const ALIKE = 0.7;
/** A fence, a comment, or the pointer that a render adds. */
const NO_INSTRUCTION = /^(?:```|~~~|<!--.*-->$|For detailed guidance, see: \S+$)/;
const PLACEHOLDER = /\{[^{}\s]+\}|\$[A-Z\d]+/g;

/** A whole line of a skill. The columns of an embedded prompt do not count its indentation. */
export function lineOfSkill(project: Project, skill: string, line: number): Place {
  return place(skill, new Source(skill, project.raw(skill) ?? '').lineRange(line));
}

function linesOf(project: Project, path: string, from = 1, to?: number): PromptLine[] {
  return project
    .lines(path)
    .slice(from - 1, to)
    .map((text, index) => ({ line: from + index, text: text.trim(), words: folded(text.replace(/^\s*\d+[.)]\s/, '')) }))
    .filter(({ text, words }) => words !== '' && !NO_INSTRUCTION.test(text));
}

/** The lines of `own` that `other` lacks. Text that is only wrapped elsewhere is the same. */
function beyond(own: readonly PromptLine[], other: readonly PromptLine[]): PromptLine[] {
  const text = ` ${other.map(({ words }) => words).join(' ')} `;
  return own.filter(({ words }) => !text.includes(` ${words} `));
}

/** The prompts that a skill can mean: those of the nearest `.blueprint` at or above it. */
export function nearestTo<Each extends { path: string }>(skill: string, all: readonly Each[]): Each[] {
  const homeOf = ({ path }: Each): string => posix.join(blueprintFolderOf(path), '../').replace(/^\.\/$/, '');
  const above = all.filter((prompt) => skill.startsWith(homeOf(prompt)));
  const nearest = Math.max(...above.map((prompt) => homeOf(prompt).length));
  return above.filter((prompt) => homeOf(prompt).length === nearest);
}

function pairOf(project: Project, skill: string, embedded: EmbeddedPrompt, original: Artifact<Prompt>): PromptPair[] {
  const [role = '', ownRole = ''] = [original.facts.roleLine, embedded.facts.roleLine];
  const isNamed = embedded.named.includes(posix.basename(original.path));
  // "You are Noor." is short for the role line; "You are Noor, reviewing a plan." is another job.
  const isSameJob = [folded(role), `you are ${folded(agentNameIn(role))}`].includes(folded(ownRole));
  if (!isNamed && !isSameJob) return [];
  const inputs = [project.keyOf(skill), embedded.line, project.keyOf(original.path)];
  const differences = project.cached('prompt-pair', inputs, () =>
    compare(project, { skill, embedded, original }, { isNamed, isSameJob }),
  );
  return differences ? [{ skill, embedded, original, ...differences }] : [];
}

/** Undefined if the two are not for the same job after all. */
function compare(
  project: Project,
  { skill, embedded, original }: Prompts,
  { isNamed, isSameJob }: Record<'isNamed' | 'isSameJob', boolean>,
): Omit<PromptPair, keyof Prompts> | undefined {
  const name = posix.basename(original.path);
  const theirs = linesOf(project, original.path, original.facts.opening.line);
  const ours = linesOf(project, skill, embedded.line, embedded.endLine);
  const [lacking, added] = [beyond(theirs, ours), beyond(ours, theirs)];
  const shared = Math.min(1 - lacking.length / theirs.length, 1 - added.length / ours.length);
  const isAlike = shared >= ALIKE;
  if (!isSameJob && !isAlike) return undefined;
  const delegates = ours.some(({ text }) => text.includes(name));
  const isCopy = !delegates && (isAlike || (isNamed && embedded.facts.sections.length > 1));
  // A line such as "Feature: {slug}" is the skill's way to say which run this is.
  const known = new Set(theirs.flatMap(({ text }) => text.match(PLACEHOLDER) ?? []));
  const isContext = ({ text }: PromptLine): boolean => (text.match(PLACEHOLDER) ?? []).some((each) => !known.has(each));
  const own = added.filter((each) => !isContext(each));
  const isOnlyContext = own.length < added.length && own.every(({ text }) => text.startsWith('#'));
  return { isCopy, isAlike, lacking, added: isOnlyContext ? [] : own };
}

/** The files that may hand prompts to agents. A link is left to its target. For `project.derive`. */
export function pipelineSkills(project: Project): Artifact<PipelineSkill>[] {
  const files = [...project.candidates.keys()]
    .filter((path) => path.endsWith('.md') && project.kindsOf(path).some(({ id }) => PIPELINE_KINDS.includes(id)))
    .map((path) => project.workspace.realPath(path) ?? path);
  return [...new Set(files)].flatMap((path) => {
    const facts = project.facts(embeddedPrompts, path);
    return facts ? [{ path, facts }] : [];
  });
}

/** For `project.derive`. */
export function promptPairs(project: Project): PromptPair[] {
  if (project.all(prompts).length === 0) return [];
  const distance = ({ embedded, original, lacking, added }: PromptPair): number =>
    lacking.length + added.length - (embedded.named.includes(posix.basename(original.path)) ? 1e6 : 0);
  return project.derive(pipelineSkills).flatMap(({ path, facts }) =>
    facts.embedded.flatMap((embedded) =>
      nearestTo(path, project.all(prompts))
        .flatMap((original) => pairOf(project, path, embedded, original))
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, 1),
    ),
  );
}

import { type Skill, skillsOf } from '../../agent-files/skills/skills.ts';
import type { Report } from '../../core/finding.ts';
import { baseOf, below, joined, nameOf } from '../../core/paths.ts';
import { place } from '../../core/range.ts';
import { nearest } from '../../core/suggest.ts';
import { percentDecoded } from '../../core/text.ts';
import { isGitIgnored } from '../../parse/gitignore.ts';
import { isInSubmodule } from '../../parse/gitmodules.ts';
import { namesakes } from '../../project/names.ts';
import type { Project } from '../../project/project.ts';
import { AGENT_SKILLS } from '../../runtimes/agent-skills.ts';
import { defineLenientRule } from './shared/define.ts';

/** `${CLAUDE_SKILL_DIR}/` and `{baseDir}/` stand for the skill's folder. */
const SKILL_FOLDER = /^(\$\{CLAUDE_SKILL_DIR\}|\{baseDir\})\//;
const PLACEHOLDER = /[<>{}*$]|\.\.\.|…|path\/to\/|^www\.|^[\w.-]+\.(?:com|org|net|io|dev)\//;
/** The usual folders of a skill's own files. */
const BUNDLE_FOLDER = /^(?:references?|resources|scripts|assets|templates|examples|rules|steps|workflows|prompts)$/;
const MADE_UP = /(?:^|\/)(?:foo|bar|x+|(?:\w+[-_])?name|file(?:name)?|example|topic|(?:my|your|some)[-_][^/]*)\.\w+$/i;

function bundledFiles(project: Project, { path, folder }: Skill): string[] {
  return project.files.flatMap((each) => (each === path ? [] : (below(folder, each) ?? [])));
}

function hintFor(target: string, bundled: readonly string[], noun: string): string {
  const meant = bundled.find((each) => nameOf(each) === nameOf(target)) ?? nearest(target, bundled, 2);
  return meant ? `Did you mean ${meant}?` : `Add the file, or remove the ${noun}.`;
}

function* brokenLinks(project: Project, skill: Skill): Iterable<Report> {
  const { path, folder, links, home } = skill;
  for (const { url, range } of links) {
    const target = percentDecoded(url.replace(/[#?].*/, '')).replace(SKILL_FOLDER, '');
    const file = joined(folder, target);
    // Without a suffix or a folder that the skill has, it is a page's name, as in `wiki/runbook`.
    const [top = ''] = joined('', target).split('/');
    const isPath =
      /\.\w+$|\/$/.test(target) ||
      (target.includes('/') && (BUNDLE_FOLDER.test(top) || !!project.workspace.entry(joined(folder, top))));
    const isBundled = isPath && !file.startsWith('../') && below(folder, file) !== undefined;
    if (!isBundled || PLACEHOLDER.test(target)) continue;
    const places = target.startsWith('./') ? [file] : [file, joined(home?.base ?? '', target)];
    if (
      places.some((each) => project.workspace.entry(each)) ||
      isGitIgnored(project.workspace, file) ||
      isInSubmodule(project.workspace, file)
    )
      continue;
    yield {
      at: place(path, range),
      message: `The skill has no ${target}, so an agent that follows the link finds nothing.`,
      hint: hintFor(target, bundledFiles(project, skill), 'link'),
    };
  }
}

function* brokenNames(project: Project, skill: Skill): Iterable<Report> {
  const { path, folder, namedFiles } = skill;
  for (const { path: written, range, mayBeAbsent } of namedFiles) {
    const target = joined('', written.replace(SKILL_FOLDER, ''));
    const file = joined(folder, target);
    const alike = namesakes(project, target);
    // Anywhere else it may be the project's file, or that of another skill which the text speaks of.
    if (target.startsWith('../') || alike.some((each) => baseOf(each, target) !== undefined)) continue;
    const at = place(path, range);
    const otherCase = alike.find((each) => each.toLowerCase() === file.toLowerCase());
    if (otherCase) {
      const message = `The file is called ${below(folder, otherCase)}, so on Linux an agent finds no ${target}.`;
      yield { at, severity: 'warning', message, hint: 'Use the same letter case in both places.' };
      continue;
    }
    const top = target.replace(/\/.*/, '');
    const isOwnFolder =
      top === 'references' || (BUNDLE_FOLDER.test(top) && !!project.workspace.entry(joined(folder, top)));
    if (mayBeAbsent || PLACEHOLDER.test(target) || MADE_UP.test(target) || !(isOwnFolder || SKILL_FOLDER.test(written)))
      continue;
    if (
      project.workspace.entry(file) ||
      isGitIgnored(project.workspace, file) ||
      isInSubmodule(project.workspace, file)
    )
      continue;
    yield {
      at,
      severity: 'warning',
      message: `The skill has no ${target}, so an agent that is sent there finds nothing.`,
      hint: hintFor(target, bundledFiles(project, skill), 'mention'),
    };
  }
}

export default defineLenientRule({
  id: 'skill/missing-file',
  severity: 'error',
  summary: 'A skill links to or names a file of its own that is not there.',
  explanation:
    'An agent looks for such a file in the middle of a task, finds nothing, and goes on without it. A Markdown link or ' +
    'image is an error. A path in a code span is a warning if it differs from a file only in letter case, or if it ' +
    'is below `references/` or a folder such as `scripts/` that the skill has. Fenced examples, sentences about ' +
    "examples or about files to write, placeholders, files that git ignores and paths that exist from the project's " +
    'root are left alone.',
  links: [AGENT_SKILLS.source],
  *check({ project }) {
    for (const skill of skillsOf(project)) {
      yield* brokenLinks(project, skill);
      yield* brokenNames(project, skill);
    }
  },
});

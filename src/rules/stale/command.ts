import type { ProjectReference } from '../../agent-files/references.reader.ts';
import { groupBy, isRecord, remembered } from '../../core/collections.ts';
import type { Removal } from '../../core/history.ts';
import { joined, nameOf } from '../../core/paths.ts';
import { place } from '../../core/range.ts';
import { nearest } from '../../core/suggest.ts';
import { matchesOf, normalise } from '../../core/text.ts';
import type { Project } from '../../project/project.ts';
import { defineRule } from '../define.ts';
import { basesOf, type Cited, describeRemoval, referencesOf, withOrigins } from './shared/references.ts';

/** A tool that runs things by name. */
interface Runner {
  noun: string;
  /** The files that it reads, in a folder. */
  manifests: readonly string[];
  /** Files that a manifest may include. */
  includes?: RegExp;
  namesIn(text: string): string[];
  /** Whether a manifest makes a name work without defining it. */
  answersFor(text: string, name: string): boolean;
}

function keysOf(packageJson: string, field: string): string[] {
  try {
    const value = JSON.parse(packageJson)?.[field];
    return isRecord(value) ? Object.keys(value) : [];
  } catch {
    return [];
  }
}

/** "a b:" at the start of a line, but no `A := b`. */
const MAKE_RULE = /^([^\s:=#][^:=#\n]{0,500})::?(?![:=])/gm;
/** "build target='x':", "@test:" and "alias b := build". */
const JUST_RECIPE = /^(?:alias +([\w-]+) *:=|mod\?? +([\w-]+)|@?([\w-]+)(?: [^\n]{0,500}?)?:(?!=))/gm;

const RUNNERS: Record<Exclude<ProjectReference['type'], 'path'>, Runner> = {
  script: {
    noun: 'script',
    manifests: ['package.json'],
    namesIn: (text) => keysOf(text, 'scripts'),
    // pnpm, yarn and bun also run the program of a dependency. A file that is being edited may not parse.
    answersFor: (text, name) =>
      text.includes(`"${name}":`) &&
      (keysOf(text, 'scripts').length === 0 ||
        ['dependencies', 'devDependencies'].some((field) => keysOf(text, field).includes(name))),
  },
  make: {
    noun: 'target',
    manifests: ['GNUmakefile', 'makefile', 'Makefile'],
    includes: /\.(?:mk|make)$|^Makefile\./,
    namesIn: (text) => matchesOf(MAKE_RULE, text).flatMap(([, names = '']) => names.trim().split(/\s+/)),
    answersFor: (text, name) =>
      RUNNERS.make.namesIn(text).some((each) => {
        const [start = '', end] = each.split('%');
        if (end !== undefined) return name.startsWith(start) && name.endsWith(end);
        return each.startsWith('$') && text.split(/[\s\\]+/).includes(name);
      }),
  },
  just: {
    noun: 'recipe',
    manifests: ['justfile', 'Justfile', '.justfile'],
    includes: /\.just$/,
    namesIn: (text) => matchesOf(JUST_RECIPE, text).map(([, alias, module, recipe]) => alias ?? module ?? recipe ?? ''),
    answersFor: (text, name) => name.includes('::') && text.includes(`mod ${name.split('::')[0]}`),
  },
};

/** A manifest is no artifact, so one that is not UTF-8 is no finding. */
function textOf({ workspace }: Project, file: string): string {
  return normalise(new TextDecoder().decode(workspace.readBytes(file)));
}

/** Tells whether any manifest of the project has a name, since the text may be about another folder. */
function definedNames(project: Project): (runner: Runner, name: string) => boolean {
  const known = new Map<Runner, { texts: string[]; names: Set<string> }>();
  return (runner, name) => {
    const { texts, names } = remembered(known, runner, () => {
      const files = project.files.filter(
        (file) => runner.manifests.includes(nameOf(file)) || runner.includes?.test(nameOf(file)),
      );
      const all = files.map((file) => textOf(project, file));
      return { texts: all, names: new Set(all.flatMap(runner.namesIn)) };
    });
    return names.has(name) || texts.some((text) => runner.answersFor(text, name));
  };
}

function manifestsFor({ file, folder = '' }: Cited, { manifests }: Runner): string[] {
  return basesOf(file).flatMap((base) => manifests.map((name) => joined(joined(base, folder), name)));
}

export default defineRule({
  id: 'stale/command',
  severity: 'warning',
  needs: ['history'],
  summary: 'An instruction runs a package script, make target or just recipe that has since been removed.',
  explanation:
    'Agents run what they are told to, and on a failure guess another command or skip the step. A command in a code ' +
    'span or a fence is reported if its `package.json`, `Makefile` or `justfile` had the name in the commit that wrote ' +
    'the line, and no such file of the project has it now. Commands with an option such as `--filter` or `-C` are left alone.',
  *check({ project, history }) {
    const isDefined = definedNames(project);
    const unknown = referencesOf(project, ({ type, name }) => {
      const runner = type === 'path' ? undefined : RUNNERS[type];
      return runner && !isDefined(runner, name) ? { runner } : undefined;
    });
    const questions = withOrigins(project, history, unknown).flatMap((cited) =>
      manifestsFor(cited, cited.runner).map((file) => ({ cited, commit: cited.written, file })),
    );
    const texts = history.textsOf(questions);
    const stale = questions.filter(({ cited }, index) => cited.runner.namesIn(texts[index] ?? '').includes(cited.name));
    const removals = new Map<string, Removal | undefined>();
    for (const [{ file, range, name, runner }, [first]] of groupBy(stale, ({ cited }) => cited)) {
      const manifest = first?.file ?? '';
      const cause = `${manifest} ${name}`;
      const has = (text: string): boolean => text.includes(name) && runner.namesIn(text).includes(name);
      const removal = remembered(removals, cause, () => history.removalFrom(manifest, has));
      if (!removal) continue;
      const near = nearest(name, runner.namesIn(textOf(project, manifest)));
      yield {
        at: place(file, range),
        message: `The ${runner.noun} "${name}" was removed from ${manifest} ${describeRemoval(removal)}, so the command fails.`,
        hint: near ? `Did you mean "${near}"?` : 'Name the command that took its place, or remove this one.',
        cause,
      };
    }
  },
});

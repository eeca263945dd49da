import { baseOf, foldersDownTo, joined } from '../../core/paths.ts';
import { Datum } from '../../parse/datum.ts';
import { Source } from '../../parse/source.ts';
import type { Project } from '../../project/project.ts';

interface Installer {
  name: string;
  /** The folders that it sets up beside the runtimes' folders. Without one, a name like its own is the user's, unless the text speaks of the first. */
  signs: readonly string[];
  /** Matches a path from the folder where it was run. */
  writes: RegExp;
  /** Text that it leaves in a command or rule whose name does not give it away. */
  mark?: RegExp;
}

/** `.claude/commands/`, `.github/prompts/`, `.clinerules/workflows/` and the like. */
const RUNTIME_FOLDER = String.raw`^\.[\w-]+/(?:skills?|commands?|prompts|agents?|chatmodes|workflows|rules)/`;

const INSTALLERS: readonly Installer[] = [
  {
    name: 'Spec Kit',
    signs: ['.specify'],
    writes: new RegExp(`${RUNTIME_FOLDER}speckit[./-]`),
    mark: /\.specify\/scripts\/\w+\/[\w-]+\.(?:sh|ps1) -+[Jj]son/,
  },
  {
    name: 'OpenSpec',
    signs: ['openspec'],
    writes: new RegExp(`${RUNTIME_FOLDER}(?:openspec|opsx)[/-]`),
    mark: /^<!-- OPENSPEC:START -->$/m,
  },
  {
    name: 'BMAD',
    signs: ['_bmad', '.bmad', '.bmad-core', 'bmad'],
    writes: new RegExp(`${RUNTIME_FOLDER}bmad[/-]|^(?:[_.]bmad|\\.bmad-[\\w-]+)/(?!custom/|_config/custom/)`, 'i'),
    mark: /^The complete agent definition .*\.bmad-[\w-]+\/agents\//m,
  },
  {
    name: 'GSD',
    signs: ['.claude', '.codex', '.gemini', '.opencode'].map((folder) => `${folder}/get-shit-done`),
    writes: new RegExp(`${RUNTIME_FOLDER}gsd[/-]`),
  },
];

const LOCK_FILES = ['skills-lock.json', '.agents/.skill-lock.json'];
/** Captures the skill's name in `.agents/skills/NAME/SKILL.md`. */
const IN_SKILL = /^\.[\w-]+\/skills\/([^/]+)/;
const COMMAND_OR_RULE = /^\.[\w-]+\/(?:commands?|prompts|workflows|rules)\//;

function lockedSkills(project: Project): Map<string, Datum> {
  const files = project.files.filter(
    (path) => path.endsWith('-lock.json') && LOCK_FILES.some((name) => baseOf(path, name) !== undefined),
  );
  return new Map(
    files.map((path) => [path, new Datum(path, new Source(path, project.raw(path) ?? '').json().data).get('skills')]),
  );
}

/**
 * The installer that wrote this file or skill folder, and will write it again at its next update: "Spec Kit",
 * "OpenSpec", "BMAD", "GSD", or the path of the lock file that lists the skill. Undefined for the project's own files.
 */
export function installerOf(project: Project, path: string): string | undefined {
  if (!/(?:^|\/)[._]/.test(path)) return undefined;
  for (const base of foldersDownTo(path).slice(0, -1)) {
    const rest = base === '' ? path : path.slice(base.length + 1);
    if (!/^[._]/.test(rest)) continue;
    const skill = IN_SKILL.exec(rest)?.[1];
    const locks = LOCK_FILES.map((name) => joined(base, name));
    const lock = skill && locks.find((file) => project.derive(lockedSkills).get(file)?.get(skill).exists);
    if (lock) return lock;
    for (const { name, signs, writes, mark } of INSTALLERS) {
      const isSetUp = signs.some((sign) => project.workspace.entry(joined(base, sign))?.type === 'directory');
      const isNamed = writes.test(rest);
      if (isSetUp && isNamed) return name;
      if (!(isSetUp || isNamed) || !COMMAND_OR_RULE.test(rest)) continue;
      const text = project.text(path) ?? '';
      if (mark?.test(text) || (isNamed && text.includes(`${signs[0]}/`))) return name;
    }
  }
  return undefined;
}

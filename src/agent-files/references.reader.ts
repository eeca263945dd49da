import { folderOf, nameOf } from '../core/paths.ts';
import { matchesOf } from '../core/text.ts';
import { findFences } from '../parse/fences.ts';
import type { Source } from '../parse/source.ts';
import { defineReader } from '../project/define.ts';
import { isSample } from '../runtimes/paths.ts';
import { AGENT_TEXT_KINDS } from './instructions/agent-text.ts';
import { bundledDocuments } from './skills/bundled-documents.ts';

/** Something of the project that an agent is told about. Most are examples or outputs; only history can tell. */
export interface ProjectReference {
  /** A path, or a script or target that a tool runs. */
  type: 'path' | 'script' | 'make' | 'just';
  name: string;
  /** Where the name starts. */
  line: number;
  column: number;
  /** The folder that a `cd` before the command leads to. */
  folder?: string;
}

type Found = Omit<ProjectReference, 'line' | 'column'> & { start: number };

const CODE_SPAN = /`([^`]+)`/g;
/** A web address, and a Markdown link or an import, which have rules of their own. */
const NO_REFERENCE = /\b[a-z]+:\/\/\S+|\[[^[\]]{0,300}\]\([^()\s]{0,300}\)|<!--.{0,500}?-->|(?<![\w`])@\S+/g;
/** A run of a path's characters, with route folders such as `(app)` and `[id]`, and the wildcards that spoil it. */
const WORD = /(?:[\p{L}\p{N}_.@/*{}<>$~+-]|(?<=\/)[([]{1,2}[\w.-]{1,60}[)\]]{1,2}){2,300}/gu;
/** What stands between spaces and has a slash or an extension. Only these are searched for words. */
const PATH_LIKE = /(?<![^ ])[^ ]*?(?:\/|\.[A-Za-z])[^ ]*/g;
const NOT_A_PATH = /[*{}<>$~]|\.\.\.(?!\w+\])|\/\/|^[/@-]|^[./]+$/;
const HAS_EXTENSION = /[\w\])]\.[A-Za-z]\w{0,9}$/;
/** The lines of a drawn tree give names from the folder above them. */
const TREE_LINE = /[├└│]|^\s*(?:\|--|\+--|`--)/;

const NAME = String.raw`([A-Za-z_][\w:./-]*\w)`;
/** Any option may choose another package or file, as `--filter` and `-C` do, so a command with one is passed over. */
const COMMANDS: readonly [ProjectReference['type'], RegExp][] = [
  [
    'script',
    new RegExp(
      String.raw`(?<![\w./-])(?:(?:npm|bun) run(?:-script)?|npm(?= (?:test|start)\b)|(?:pnpm|yarn)(?: run)?) ${NAME}`,
      'g',
    ),
  ],
  ['make', new RegExp(String.raw`(?<=^|[;&|($>] ?|\w=\S{1,80} )\s*make (?:-j ?\d* |\w+=\S+ )*${NAME}`, 'g')],
  ['just', new RegExp(String.raw`(?<=^|[;&|($>] ?|\w=\S{1,80} )\s*just ${NAME}`, 'g')],
];
const RUNNER = /npm|yarn|bun|make|just/;
const IS_NO_NAME = /^[:./-]?[*<{$=[]|^[^;&|#]* (?:-[wCf]|--(?:workspaces?|filter|prefix|cwd|dir))\b/;
const CHANGES_FOLDER = /(?:^|[\s(])cd ([\w./-]+)/g;

/** Words with which a line says that something is gone, may be absent, or is not to be used. */
const SPEAKS_OF_ABSENCE = new RegExp(
  [
    String.raw`\b(?:removed|deleted|renamed|moved (?:from|to)|retired|deprecated|obsolete|replaced (?:by|with)|formerly)\b`,
    String.raw`\b(?:no longer|used to|previously|(?:does not|doesn't|may not) exist|if (?:\S+ ){0,3}(?:exists?|present))\b`,
    String.raw`\b(?:never|do not|don't) (?:re-?)?(?:create|add|use|introduce|restore|commit)\b`,
    '削除済|廃止|已删除|已移除|已废弃|~~',
  ].join('|'),
  'i',
);
/** One of those words, which is quicker to find than it is to take the code spans out of a line. */
const MAY_SPEAK_OF_ABSENCE =
  /moved|deleted|renamed|retired|deprecated|obsolete|replaced|formerly|longer|used to|previously|exist|present|never|do not|don't|[削廃已]|~~/i;

function speaksOfAbsence(line: string): boolean {
  return MAY_SPEAK_OF_ABSENCE.test(line) && SPEAKS_OF_ABSENCE.test(line.replace(CODE_SPAN, 'it'));
}

/** "Save the plan to " and "Delete ": the file is the agent's to make or to remove. */
const IS_WORK =
  /\b(?:(?:creates?|generates?|(?:created|generated)(?=:)|outputs?|produces?|delete|remove|rm(?: -\w+)?|mkdir(?: -p)?|touch)(?: (?:an?|the|new|file))*:?|(?:save[sd]?|writes?|written|outputs?)\b[^.`]{0,60}\b(?:to|as|in|into|at):?|>) [`*"']*$/i;

/** "the theme's ": the file is in another project. */
const IS_FOREIGN = /\b(?:theme|library|framework|upstream|submodule)['’]s [`*]*$/i;

/** Whether an offset of a line outside a fence is in a code span. */
function isInSpan(line: string, offset: number): boolean {
  return matchesOf(CODE_SPAN, line).some(({ 0: span, index }) => index < offset && offset < index + span.length);
}

const isStep = (part: string): boolean => part !== '' && part !== '.';

function pathAt(line: string, word: string, index: number, isFenced: boolean): Found | undefined {
  const lead = word[0] === '*' ? (/^\*{1,2}(?=[\w.])/.exec(word)?.[0].length ?? 0) : 0;
  const name = lead > 0 ? word.slice(lead).replace(/[.*]+$/, '') : word.endsWith('.') ? word.replace(/\.+$/, '') : word;
  const start = index + lead;
  if (!/[./]/.test(name) || NOT_A_PATH.test(name) || line[index - 1] === ':' || line[index - 1] === '\\')
    return undefined;
  // In sample code, `'./a/b'` starts from the sample's own file.
  if (name[0] === '.' && /^['"]\.\.?\//.test(line.slice(start - 1, start + 3))) return undefined;
  const looksLikeOne = HAS_EXTENSION.test(name) || name.endsWith('/');
  const next = line[start + name.length];
  const isWholeSpan = !isFenced && line[start - 1] === '`' && (next === '`' || next === ':');
  const isPath =
    name.includes('/') && name.split('/').filter(isStep).length > 1
      ? looksLikeOne || isFenced || isInSpan(line, start)
      : looksLikeOne && (isWholeSpan || name.startsWith('./'));
  if (!isPath) return undefined;
  const before = line.slice(Math.max(0, start - 100), start);
  return IS_WORK.test(before) || IS_FOREIGN.test(before) ? undefined : { type: 'path', name, start };
}

function pathsIn(line: string, isFenced: boolean): Found[] {
  const found: Found[] = [];
  for (const piece of matchesOf(PATH_LIKE, line)) {
    for (const { 0: word, index } of matchesOf(WORD, piece[0])) {
      const path = pathAt(line, word, piece.index + index, isFenced);
      if (path) found.push(path);
    }
  }
  return found.length > 0 && TREE_LINE.test(line) ? [] : found;
}

/** `folder` is where an earlier line of the fence has gone. */
function commandsIn(code: string, offset: number, folder?: string): Found[] {
  if (!RUNNER.test(code)) return [];
  return COMMANDS.flatMap(([type, pattern]) =>
    matchesOf(pattern, code).flatMap(({ 0: command, 1: name = '', index }): Found[] => {
      const end = index + command.length;
      if (IS_NO_NAME.test(code.slice(end, end + 200))) return [];
      return [{ type, name, start: offset + end - name.length, folder: folderAfter(code.slice(0, index)) ?? folder }];
    }),
  );
}

function folderAfter(code: string): string | undefined {
  return matchesOf(CHANGES_FOLDER, code.slice(-300)).at(-1)?.[1];
}

/** What any path or command has in it. */
const WORTH_READING = new RegExp(String.raw`/|\.[A-Za-z]|cd |${RUNNER.source}`);
/** No instruction has lines as long as this, and a minified one is not worth searching. */
const MAX_LINE = 5000;

function commandsInSpans(line: string): Found[] {
  return matchesOf(CODE_SPAN, line).flatMap(({ 1: code = '', index }) => commandsIn(code, index + 1));
}

/** It reads lines, not a tree, so that most of these files are never parsed. */
function readReferences({ lines }: Source): ProjectReference[] {
  const fences = findFences(lines).reverse();
  let fence = fences.pop();
  let folder: string | undefined;
  const references: ProjectReference[] = [];
  lines.forEach((written, index) => {
    if (fence && fence.last < index) {
      fence = fences.pop();
      folder = undefined;
    }
    const isFenced = fence !== undefined && fence.first < index;
    if (written.length > MAX_LINE || !(isFenced || /[`/]/.test(written)) || !WORTH_READING.test(written)) return;
    const line = /:\/\/|\]\(|<!--|@/.test(written)
      ? written.replace(NO_REFERENCE, (text) => ' '.repeat(text.length))
      : written;
    const found = pathsIn(line, isFenced);
    if (RUNNER.test(line)) {
      found.push(...(isFenced ? commandsIn(line, 0, folder) : commandsInSpans(line)));
      found.sort((a, b) => a.start - b.start);
    }
    if (isFenced && line.includes('cd ')) folder = folderAfter(line) ?? folder;
    if (found.length === 0 || speaksOfAbsence(line)) return;
    for (const each of found)
      references.push({
        type: each.type,
        name: each.name,
        line: index + 1,
        column: each.start + 1,
        folder: each.folder,
      });
  });
  return references;
}

export default defineReader<ProjectReference[]>({
  id: 'references',
  kinds: [...AGENT_TEXT_KINDS, 'agentgen-source'],
  expectedIn(project) {
    const skills = [...project.candidates.keys()].filter((path) => nameOf(path) === 'SKILL.md' && !isSample(path));
    return bundledDocuments(project, skills.map(folderOf));
  },
  extract: (source) => source.derive(readReferences),
});

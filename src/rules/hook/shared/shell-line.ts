import type { Command, Statement, WordPart } from 'unbash';
import defer * as unbash from 'unbash';
import type { Project } from '../../../project/project.ts';

/** A piece of a word, as written. */
export interface ShellPart {
  text: string;
  /** The pieces inside it, if it stands in double quotes. */
  quoted?: string[];
}

export interface ShellCommand {
  /** Its name and arguments, without quotes. */
  words: string[];
  parts: ShellPart[];
}

const TESTS = new Set(['[', 'test', 'command', 'which', 'type']);

/** The simple commands in order; undefined stands for anything with control flow of its own. */
function simpleCommands(node: Statement | Statement['command']): (Command | undefined)[] {
  if (node.type === 'Command') return [node];
  if (node.type === 'Statement') return simpleCommands(node.command);
  return node.type === 'AndOr' || node.type === 'Pipeline' ? node.commands.flatMap(simpleCommands) : [undefined];
}

function shellPart(part: WordPart): ShellPart {
  return { text: part.text, quoted: part.type === 'DoubleQuoted' ? part.parts.map(({ text }) => text) : undefined };
}

function readLine(line: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  for (const command of unbash.parse(line).commands.flatMap(simpleCommands)) {
    if (!command?.name || TESTS.has(command.name.value)) break;
    const all = [command.name, ...command.args];
    commands.push({
      words: all.map((each) => (each.type === 'Word' ? each.value : each.text)),
      parts: all.flatMap((each) => (each.type === 'Word' ? (each.parts ?? []).map(shellPart) : [])),
    });
  }
  return commands;
}

/** The commands of a line that are sure to run, up to the first test or other control flow. */
export function certainCommands(project: Project, line: string): ShellCommand[] {
  return project.cached('shell-line', [line], () => readLine(line));
}

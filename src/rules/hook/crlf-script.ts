import { sourcesOn } from '../../runtimes/sources.ts';
import { defineRule } from '../define.ts';
import { effectOfFailure } from './shared/failure.ts';
import { hookScripts } from './shared/scripts.ts';

/** After an option, as in `#!/bin/sh -e`, the carriage return spoils the option. `env -S` takes it for a space. */
const BROKEN_FIRST_LINE = /^#!(?!.* -S)[^\n]*\r\n/;
const MAX_BYTES = 2 ** 20;

export default defineRule({
  id: 'hook/crlf-script',
  severity: 'error',
  summary: "A hook's script has Windows line endings.",
  explanation:
    'Linux and macOS take the carriage return after `#!/bin/sh` for a part of the name, and find no such program. ' +
    'A script that is given to an interpreter, as in `node check.js`, is left alone. So is a checkout in which the ' +
    "hook's own file has these endings too, because git has then most likely converted every file.",
  seenIn: ['claude'],
  links: sourcesOn('hooks'),
  check({ project }) {
    const { workspace } = project;
    return hookScripts(project).flatMap(({ at, hook, file, isDirect }) => {
      const entry = workspace.entry(file);
      if (!isDirect || entry?.type !== 'file' || entry.size > MAX_BYTES || /\.(cmd|bat|ps1)$/i.test(file)) return [];
      const textOf = (path: string): string => Buffer.from(workspace.readBytes(path) ?? []).toString();
      if (!BROKEN_FIRST_LINE.test(textOf(file)) || textOf(at.file).includes('\r\n')) return [];
      return [
        {
          at,
          message: `${file} has CRLF after its "#!" line, so on Linux and macOS ${effectOfFailure(hook)}.`,
          hint: `Save it with LF, and keep it so with the line "${file} text eol=lf" in .gitattributes.`,
        },
      ];
    });
  },
});

import type { Datum } from '../../artifacts/settings/data.ts';
import { readableSubagents } from '../../artifacts/subagents/subagents.ts';
import type { Report } from '../../core/finding.ts';
import { claude } from '../../runtimes/claude.ts';
import { nearMiss } from '../../runtimes/near-miss.ts';
import { splitAtCommas } from '../../runtimes/scope.ts';
import { defineRule } from '../define.ts';

/** `Read, Bash(git diff *)`, `Read Grep` or a list. */
function toolsIn(field: Datum): { name: string; at: Report['at'] }[] {
  return field.strings().flatMap(({ text, at }) =>
    splitAtCommas(text)
      .flatMap((entry) => entry.replace(/\(.*/s, '').split(/\s+/))
      .filter(Boolean)
      .map((name) => ({ name, at })),
  );
}

export default defineRule({
  id: 'subagent/unknown-tool',
  severity: 'warning',
  summary: 'A subagent lists a misspelt tool, or only tools that do not exist.',
  explanation:
    'Claude Code compares tool names exactly and drops those that it does not know. A subagent with none left ' +
    'cannot work. One unknown name beside known ones is left alone, unless it is a slip for a known one, because ' +
    'the list of tools keeps growing. A list and a comma-separated string are both fine.',
  links: [claude.subagents.source],
  *check({ project }) {
    const known: readonly string[] = claude.tools;
    for (const { fields } of readableSubagents(project).filter(({ runtime }) => runtime.id === 'claude')) {
      const allowed = toolsIn(fields.get('tools'));
      const slips = [...allowed, ...toolsIn(fields.get('disallowedTools'))].flatMap(({ name, at }) => {
        const meant = nearMiss(name, known);
        return meant
          ? [
              {
                at,
                message: `${claude.name} has no tool "${name}", so this entry has no effect.`,
                hint: `Write "${meant}".`,
              },
            ]
          : [];
      });
      yield* slips;
      const mayExist = ({ name }: { name: string }): boolean =>
        known.includes(name) || name === '*' || name.startsWith('mcp__');
      if (slips.length > 0 || allowed.length === 0 || allowed.some(mayExist)) continue;
      yield {
        at: fields.get('tools').keyAt,
        message: `None of these is a known tool of ${claude.name}, so the subagent has nothing to work with.`,
        hint: 'List tools such as Read, Grep and Bash, or remove "tools" to allow them all.',
      };
    }
  },
});

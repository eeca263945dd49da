import { defineReader } from '../../project/define.ts';

/** The numbers of the lines with " #", at which YAML starts a comment. Most files have none, and need not be read. */
export default defineReader<number[]>({
  id: 'hash-signs',
  kinds: ['skill', 'subagent', 'slash-command', 'scoped-rule'],
  extract({ text, lines }) {
    if (!text.includes(' #')) return undefined;
    return lines.map((line, index) => (line.includes(' #') ? index + 1 : 0)).filter(Boolean);
  },
});

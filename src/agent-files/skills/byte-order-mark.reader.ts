import { defineReader } from '../../project/define.ts';

/** True for a file that starts with one. As a fact, so that an unchanged file need not be read to tell. */
export default defineReader<true>({
  id: 'byte-order-mark',
  kinds: ['skill', 'subagent', 'slash-command'],
  extract: ({ raw }) => raw.startsWith('\uFEFF') || undefined,
});

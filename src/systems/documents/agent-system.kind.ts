import { defineKind } from '../../project/define.ts';
import type { SystemFacts } from './facts.ts';
import defer * as documents from './read-documents.ts';

/** A key that these artifacts have and other YAML lacks. Text without one is not worth parsing. */
const TELLTALE_KEY =
  /\b(?:tool.?(?:contracts?|id|name)|agent.?(?:manifest|registry|id)|guardrail.?id|planning(?:_guardrails)?|input_guardrails|system.?boundary|flow.?topology|role.?cards?|tools.?allowed|permission.?tier|can.?handoff.?to|in.?scope.?tasks|applies.?to|edges)["']? *:/i;

/** One kind for all six artifacts, because a file that is named after one often holds others too. */
export default defineKind<SystemFacts>({
  id: 'agent-system',
  label: ['agent system document', 'agent system documents'],
  globs: [
    '**/*{tool{,?}contract,agent{,?}manifest,agent{,?}registry,guardrail,system{,?}boundary,flow{,?}topology,role{,?}card}*.{md,yaml,yml}',
    '**/{tool?contracts,guardrails,role?cards}/*.{md,yaml,yml}',
  ],
  extract: (source) => (TELLTALE_KEY.test(source.text) ? documents.readDocuments(source) : undefined),
});

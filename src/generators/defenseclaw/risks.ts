/** A row of the cross-source matrix of tyroneross/build-loop. Ids that it links only indirectly are left out. */
export interface Risk {
  name: string;
  /** OWASP LLM Top 10 v1.1, and the OWASP agentic list. */
  ids: string[];
  /** NIST AI 600-1. */
  area: string;
  /** What the matrix proposes against it. */
  control?: string;
}

const SECURITY = 'Information security';
const INTEGRITY = 'Information integrity';
const OVERSIGHT = 'Human-AI configuration';

export const RISKS: readonly Risk[] = [
  { name: 'Direct prompt injection', ids: ['LLM01', 'ASI01'], area: SECURITY, control: 'pre-call scan' },
  {
    name: 'Indirect prompt injection',
    ids: ['LLM01', 'LLM07', 'ASI01', 'ASI06'],
    area: SECURITY,
    control: 'pre-call and post-call scan',
  },
  { name: 'Model output used unchecked', ids: ['LLM02', 'ASI05'], area: SECURITY, control: 'post-call sanitising' },
  {
    name: 'Excessive agency',
    ids: ['LLM08', 'ASI02', 'ASI03'],
    area: OVERSIGHT,
    control: 'admission and policy gates',
  },
  { name: 'Identity or privilege abuse', ids: ['LLM07', 'ASI03'], area: SECURITY, control: 'least privilege' },
  { name: 'Insecure tool design', ids: ['LLM07', 'ASI02'], area: SECURITY, control: 'skill and MCP scan' },
  { name: 'Supply chain', ids: ['LLM05', 'ASI04'], area: 'Value chain', control: 'admission scan' },
  { name: 'Memory poisoning', ids: ['ASI06'], area: INTEGRITY, control: 'skill scan and post-call scan' },
  { name: 'Agent-to-agent trust', ids: ['ASI07'], area: SECURITY },
  { name: 'Cascading failure', ids: ['LLM02', 'ASI08'], area: INTEGRITY, control: 'inspection and circuit breakers' },
  { name: 'Misplaced human trust', ids: ['LLM09', 'ASI09'], area: OVERSIGHT, control: 'audit sampling' },
  { name: 'Rogue agent', ids: ['ASI10'], area: INTEGRITY, control: 'repeated scans and a kill switch' },
  { name: 'Sensitive data disclosure', ids: ['LLM06'], area: 'Data privacy', control: 'PII and secret scan of output' },
  { name: 'Denial of service, runaway cost', ids: ['LLM04'], area: '', control: 'rate limits and budgets' },
  { name: 'Model theft', ids: ['LLM10'], area: 'Intellectual property' },
  { name: 'Unsafe code execution', ids: ['LLM07', 'ASI05'], area: SECURITY, control: 'CodeGuard and a sandbox' },
  { name: 'Confabulation', ids: [], area: 'Confabulation', control: 'audit sampling' },
  { name: 'Harmful bias', ids: [], area: 'Harmful bias and homogenization' },
];

/** `LLM06` or `asi-2`, but not `LLM06:2025`: that edition numbers its risks differently. */
const RISK_ID = /\b(LLM|ASI)[- ]?(\d\d?)\b(?!:20)/gi;

/** The rows that a citation refers to, by id or by name. */
export function risksCitedBy(citation: string): Risk[] {
  const ids = [...citation.matchAll(RISK_ID)].map(
    ([, list = '', number = '']) => list.toUpperCase() + number.padStart(2, '0'),
  );
  return RISKS.filter(
    (risk) => risk.ids.some((id) => ids.includes(id)) || risk.name.toLowerCase() === citation.toLowerCase(),
  );
}

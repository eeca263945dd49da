export const LOG = '.agent-workflow/agent-lessons.jsonl';

const flags = (fields) => Object.entries(fields).flatMap(([name, value]) => [`--${name}`, value]);

export const addLesson = (fields = {}) => [
  ...['lessons', 'add'],
  ...flags({
    operation: 'edit a script',
    'failed-action': 'nested backticks',
    'error-signature': 'SyntaxError: Unexpected identifier',
    'root-cause': 'no escaping',
    fix: 'escape them',
    prevention: 'run `node --check` first',
    ...fields,
  }),
];

export const addDecision = (fields = {}) => [
  ...['decisions', 'add'],
  ...flags({
    title: 'Store tides in SQLite',
    decision: 'One file, no server.',
    'primary-tag': 'data',
    entity: 'tide-store',
    date: '2026-03-02',
    ...fields,
  }),
];

export const findingsIn = (sandbox) => sandbox.json('agentlint', 'check').findings;

import { nearest } from '../../core/suggest.ts';
import type { Field } from './field.ts';
import { spelling } from './spelling.ts';

export type DocumentForm =
  | 'contract'
  | 'studio contract'
  | 'manifest'
  | 'agent'
  | 'graph role'
  | 'guardrail'
  | 'guardrail lists'
  | 'card'
  | 'topology'
  | 'boundary';

/** One artifact within a YAML document. */
export interface DocumentPart {
  form: DocumentForm;
  field: Field;
}

const CONTRACT_KEYS = ['permission_tier', 'allowed_agents', 'allowed_actions', 'requires_human_approval'];
const AGENT_KEYS = ['allowed_tools', 'can_handoff_to', 'review_required', 'autonomy_level'];
const CARD_KEYS = [
  'tools_allowed',
  'mission',
  'primary_outputs',
  'allowed_decisions',
  'must_escalate',
  'quality_bar',
  'completion_signal',
];
const GUARDRAIL_KEYS = ['trigger', 'check', 'applies_to', 'escalation', 'effect'];
/** Other products' guardrails have these too, among keys of their own. */
const COMMON_GUARDRAIL_KEY = /^(?:guardrailid|name|description|action|severity|mode)$/;

const ROOT_KEYS = ['tool_contract', 'agent_manifest', 'role_card', 'system_boundary'];

const as = (form: DocumentForm, fields: Field[]): DocumentPart[] => fields.map((field) => ({ form, field }));

function isPlainGuardrail(field: Field): boolean {
  return (
    field.has('action', 'severity') && field.entries().every(({ key }) => COMMON_GUARDRAIL_KEY.test(spelling(key)))
  );
}

/** Refuses a key such as `agent_manfest`, under which a whole document would go unread. */
function checkRootKeys(field: Field): void {
  for (const entry of field.entries()) {
    const isKnown = ROOT_KEYS.some((key) => spelling(key) === spelling(entry.key).replace(/s$/, ''));
    const meant = entry.isMap && !isKnown && nearest(entry.key, ROOT_KEYS, 2);
    if (meant)
      entry.refuse(
        `"${entry.key}" is not a kind of document, so its limits would be lost.`,
        `Did you mean "${meant}"?`,
      );
  }
}

/** An artifact with no key around it, as in frontmatter. It needs an id and a field that is typical of its kind. */
function bareForm(field: Field, fileName: string): DocumentForm | undefined {
  const isNamed = (kind: RegExp): boolean => kind.test(fileName);
  if (field.has('tool_id', 'tool_name') && field.has(...CONTRACT_KEYS)) return 'contract';
  if (field.has('guardrail_id') && (field.has(...GUARDRAIL_KEYS) || isPlainGuardrail(field))) return 'guardrail';
  const isGuardrail = field.has('trigger') && field.has('applies_to') && field.has('id', 'effect', 'escalation');
  if (isGuardrail && isNamed(/guardrail/i)) return 'guardrail';
  // A card that has lost its id must not vanish with what it forbids.
  if (!field.has('agent_id') && field.has('tools_allowed') && field.has('mission') && isNamed(/role.?card/i))
    return 'card';
  if (field.has('agent_id') && field.has(...CARD_KEYS, ...AGENT_KEYS)) {
    const isInManifest = isNamed(/agent.?(?:manifest|registry)/i) && !isNamed(/role.?card/i);
    return isInManifest && (field.has('can_handoff_to') || !field.has(...CARD_KEYS)) ? 'agent' : 'card';
  }
  if (field.has('in_scope_tasks')) return 'boundary';
  if (field.has('edges') && field.has('pattern') && isNamed(/topology/i)) return 'topology';
  const listsTiers = field
    .get('tools')
    .items()
    .some((tool) => tool.has('permission_tier'));
  return (listsTiers || field.has('autonomy_level')) && isNamed(/agent.?manifest/i) ? 'manifest' : undefined;
}

function contracts(root: Field): DocumentPart[] {
  const list = root.has('tools') ? root.get('tools') : root;
  const isStudio = (tool: Field): boolean => !tool.has('tool_id', 'tool_name', 'allowed_actions', 'allowed_agents');
  return list.items().flatMap((item) => {
    if (item.has('tool_contract')) return as('contract', [item.get('tool_contract')]);
    if (!item.has(...CONTRACT_KEYS)) return [];
    return as(list !== root && isStudio(item) ? 'studio contract' : 'contract', [item]);
  });
}

function agents(list: Field, fileName: string): DocumentPart[] {
  const isAgent = (item: Field): boolean =>
    item.has('can_handoff_to') || (item.has('agent_id') && item.has(...AGENT_KEYS, ...CARD_KEYS));
  const isById = !isAgent(list) && list.entries().some((entry) => entry.has('can_handoff_to'));
  const items = isById ? list.entries() : list.items();
  return items.some(isAgent) ? as(/role.?card/i.test(fileName) ? 'card' : 'agent', items) : [];
}

function underKeys(field: Field, fileName: string): DocumentPart[] {
  const maps = (key: string): Field[] =>
    field
      .get(key)
      .items()
      .filter(({ isMap }) => isMap);
  const bare = (key: string): DocumentPart[] => maps(key).flatMap((item) => partsOf(item, fileName));
  const guardrails = field.get('guardrails');
  const isStudioLists = guardrails.has('slug') || guardrails.has('planning_guardrails', 'planning');
  return [
    ...as('contract', maps('tool_contract')),
    ...contracts(field.get('tool_contracts')),
    ...as('manifest', maps('agent_manifest')),
    ...agents(field.get('agent_manifest').get('agents'), fileName),
    ...agents(field.get('agents'), fileName),
    ...as('graph role', field.get('agent_registry').get('graph_roles').items()),
    ...(isStudioLists ? as('guardrail lists', [guardrails]) : bare('guardrails')),
    ...bare('guardrail'),
    ...as('card', [...maps('role_card'), ...maps('role_cards')]),
    ...as('topology', maps('flow_topology')),
    ...as('boundary', maps('system_boundary')),
  ];
}

/** The artifacts in a YAML document, whichever kind the file is named after. */
export function partsOf(field: Field, fileName: string): DocumentPart[] {
  if (Array.isArray(field.value)) return field.items().flatMap((item) => partsOf(item, fileName));
  const form = bareForm(field, fileName);
  if (form && form !== 'manifest') return [{ form, field }];
  checkRootKeys(field);
  const manifest = field.get('agent_manifest');
  if (field.has('agents') && manifest.text())
    manifest.refuse('agent_manifest is not a map, so its limits would be lost.', 'Indent its fields below it.');
  const parts = [...as('manifest', form ? [field] : []), ...underKeys(field, fileName)];
  return parts.length > 0 ? parts : contracts(field.get('tools'));
}

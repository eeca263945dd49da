import { place } from '../../core/range.ts';
import { Datum } from '../../parse/datum.ts';
import type { Source } from '../../parse/source.ts';
import { readBoundary } from './boundary.ts';
import { type DocumentFault, noFacts, type SystemFacts } from './facts.ts';
import { Field } from './field.ts';
import { readGuardrail, readGuardrailLists } from './guardrail.ts';
import { readAgent, readGraphRole, readManifest } from './manifest.ts';
import { type DocumentForm, partsOf } from './recognise.ts';
import { resemblesDocument } from './resemblance.ts';
import { readRoleCard } from './role-card.ts';
import { withoutTemplates } from './templates.ts';
import { readContract } from './tool-contract.ts';
import { readTopology } from './topology.ts';
import { yamlBlocks } from './yaml-blocks.ts';

function add<T>(list: T[], item: T | undefined): void {
  if (item) list.push(item);
}

const READERS: Record<DocumentForm, (field: Field, facts: SystemFacts) => void> = {
  contract: (field, { contracts }) => add(contracts, readContract(field, 'agent-builder')),
  'studio contract': (field, { contracts }) => add(contracts, readContract(field, 'studio')),
  manifest: (field, { manifests }) => add(manifests, readManifest(field)),
  agent: (field, { agents }) => add(agents, readAgent(field)),
  'graph role': (field, { agents }) => add(agents, readGraphRole(field)),
  guardrail: (field, { guardrails }) => add(guardrails, readGuardrail(field)),
  'guardrail lists': (field, { guardrails }) => guardrails.push(...readGuardrailLists(field)),
  card: (field, { cards }) => add(cards, readRoleCard(field)),
  topology: (field, { topologies }) => add(topologies, readTopology(field)),
  boundary: (field, { boundaries }) => add(boundaries, readBoundary(field)),
};

function placeholdersIn(field: Field): DocumentFault[] {
  const leaves = field.leaves().filter(({ isPlaceholder, path }) => isPlaceholder && !path.includes('examples'));
  return leaves.map(({ key, value, at }) => ({
    kind: 'placeholder',
    consequence: 'none',
    at,
    message: `${key} still holds the placeholder "${value}", which says nothing about this system.`,
    hint: 'Fill it in, or remove it.',
  }));
}

/** Undefined if the file holds none of the six artifacts. */
export function readDocuments(source: Source): SystemFacts | undefined {
  const facts = noFacts();
  const { faults } = facts;
  const blocks = yamlBlocks(source);
  for (const { text, error } of blocks) {
    if (!error || !resemblesDocument(text)) continue;
    const message = `Invalid YAML: ${error.message}. Nothing in this block is checked or enforced.`;
    const hint = 'Mend the YAML here or on the line above.';
    faults.push({ kind: 'syntax', consequence: 'unusable', at: place(source.path, error.range), message, hint });
  }
  const documents = blocks.flatMap(({ documents }) => documents);
  const name = source.path.split('/').slice(-2).join('/');
  const found = documents.flatMap((data) => partsOf(new Field({ source, faults }, new Datum(source.path, data)), name));
  const parts = withoutTemplates(found, source);
  for (const { form, field } of parts) {
    READERS[form](field, facts);
    faults.push(...placeholdersIn(field));
  }
  return parts.length > 0 || faults.length > 0 ? facts : undefined;
}

import { spanOf } from '../../parse/markdown.ts';
import { Source } from '../../parse/source.ts';
import type { Project } from '../../project/project.ts';
import { budgetOf, counterIfOver } from '../skill-catalogue/load-budget.ts';
import { bundledPath } from '../skill-catalogue/manifests.ts';
import { sourceCatalogue } from '../skill-catalogue/source-groups.ts';
import type { SourceGroup } from '../skill-catalogue/source-of-truth-schema.ts';
import type { Reason, Selection } from './select.ts';

export interface LoadedSkill {
  id: string;
  summary: string;
  /** Its SKILL.md. */
  entry: string;
  reasons: Reason[];
  /** In tokens. */
  budget: number;
  instructions: string;
  /** `instructions` stops at a section's end, before the end of the skill. */
  truncated: boolean;
  assets: string[];
  evidence: string[];
}

export interface SkillPayload {
  skills: LoadedSkill[];
  sourceGroups: SourceGroup[];
}

/** The leading sections that fit. Half a procedure would read like a whole one, so no section is cut. */
async function withinBudget(entry: string, body: string, budget: number): Promise<string> {
  const countTokens = await counterIfOver(body, budget);
  if (!countTokens) return body;
  let [end, tokens] = [0, 0];
  for (const node of new Source(entry, body).markdown().children) {
    if (node.type !== 'heading') continue;
    const { start } = spanOf(node);
    tokens += countTokens(body.slice(end, start));
    if (tokens > budget) break;
    end = start;
  }
  return body.slice(0, end).trimEnd();
}

/** The source groups that the selected skills name, in the catalogue's order. */
export function sourceGroupsFor(project: Project, selected: readonly Selection[]): SourceGroup[] {
  const named = new Set(selected.flatMap(({ skill }) => skill.manifest.sourceGroups));
  return sourceCatalogue(project).groups.filter(({ id }) => named.has(id));
}

export async function loadSkills(project: Project, selected: readonly Selection[]): Promise<SkillPayload> {
  const skills: LoadedSkill[] = [];
  for (const { skill, reasons } of selected) {
    const { id, summary, folder, body, manifest } = skill;
    const entry = `${folder}/SKILL.md`;
    const budget = budgetOf(manifest);
    const instructions = await withinBudget(entry, body, budget);
    const truncated = instructions !== body;
    const assets = manifest.assets.map((asset) => bundledPath(project, folder, asset) ?? asset);
    skills.push({ id, summary, entry, reasons, budget, instructions, truncated, assets, evidence: manifest.evidence });
  }
  return { skills, sourceGroups: sourceGroupsFor(project, selected) };
}

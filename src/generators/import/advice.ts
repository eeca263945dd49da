import scopedRule from '../../artifacts/instructions/scoped-rule.kind.ts';
import type { Project } from '../../artifacts/project.ts';
import { listed } from '../../core/text.ts';
import { RUNTIMES } from '../../runtimes/index.ts';
import type { ImportPlan } from './plan.ts';

function packagesLeft(project: Project, bases: readonly string[]): string[] {
  const folders = new Set(project.all(scopedRule).map(({ facts }) => facts.base));
  return [...folders]
    .filter((folder) => folder && !bases.includes(`${folder}/`) && !project.workspace.entry(`${folder}/.agentgen`))
    .map((folder) => `${folder} has rules of its own; \`agentgen import ${folder}\` would lift them.`);
}

function toolsLeft({ lifts }: ImportPlan): string[] {
  const originals = lifts.flatMap(({ from }) => from);
  return ['.rulesync', '.ruler']
    .filter((folder) => originals.some((path) => `/${path}`.includes(`/${folder}/`)))
    .map((folder) => `Stop generating from ${folder}, or two tools will write the same files.`);
}

/** Some runtimes read another's root file as well as their own rules. */
function heardTwice({ config }: Project, { lifts, targets }: ImportPlan): string[] {
  if (config.generate.shareAgentsMd || !lifts.some(({ isAlwaysOnEverywhere }) => isAlwaysOnEverywhere)) return [];
  const runtimes = RUNTIMES.filter(({ id }) => targets.includes(id) || config.targets.includes(id));
  const readers = runtimes.filter(({ id, instructions: { files } }) =>
    runtimes.some((other) => other.id !== id && files.includes(other.instructions.main ?? '')),
  );
  if (readers.length === 0) return [];
  const names = listed(readers.map(({ name }) => name));
  return [
    `${names} will also find the always-on rules in another target's root file. Set "generate.shareAgentsMd" to write them once.`,
  ];
}

/** What is left for the user to decide. */
export function adviceOn(project: Project, bases: readonly string[], plan: ImportPlan): string[] {
  const prose =
    plan.staying.length > 0 ? [`The prose in ${listed(plan.staying)} stays there; --move would lift it.`] : [];
  return [...packagesLeft(project, bases), ...prose, ...toolsLeft(plan), ...heardTwice(project, plan)];
}

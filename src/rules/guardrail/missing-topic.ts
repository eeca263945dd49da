import { place } from '../../core/range.ts';
import { listed } from '../../core/text.ts';
import type { Project } from '../../project/project.ts';
import agentSpecs from '../../specs/blueprint/agent-spec.kind.ts';
import { resolveMention } from '../../specs/blueprint/agents.ts';
import { BLUEPRINT_DOCUMENTS } from '../../specs/blueprint/families.ts';
import guardrailTopics, { TOPICS, type Topic } from '../../specs/blueprint/guardrail-topics.reader.ts';
import { defineRule } from '../define.ts';

const NAMED_GUARDRAILS = /guardrails?[^/]*$/i;

/** An agent's inputs and outputs may well speak of assumptions, but they are not its instructions. */
function isWorkProduct(project: Project, path: string): boolean {
  if (NAMED_GUARDRAILS.test(path)) return false;
  const isDocument = project.kindsOf(path).some(({ id }) => BLUEPRINT_DOCUMENTS.includes(id));
  return isDocument || /(?:^|\/)(?:templates|\.business_context)\//.test(path);
}

/** The spec, the files it names, and any guardrails file that those name in turn. */
function filesRead(project: Project, spec: string): string[] {
  const files = new Set([spec]);
  for (const file of files) {
    for (const written of project.facts(guardrailTopics, file)?.references ?? []) {
      const isFollowed = file === spec || NAMED_GUARDRAILS.test(written);
      const target = isFollowed
        ? (resolveMention(project, file, written) ?? onlyFileNamed(project, written))
        : undefined;
      if (target && !isWorkProduct(project, target)) files.add(target);
    }
  }
  return [...files];
}

function onlyFileNamed(project: Project, name: string): string | undefined {
  const [only, another] = NAMED_GUARDRAILS.test(name) ? project.files.filter((file) => file.endsWith(`/${name}`)) : [];
  return another ? undefined : only;
}

export default defineRule({
  id: 'guardrail/missing-topic',
  severity: 'warning',
  summary: 'An agent spec leaves out a guardrail topic.',
  explanation:
    'An agent follows only the guardrails that it is shown. Each spec must cover allowed sources, prohibited sources, ' +
    'citation, assumptions, confidentiality and escalation, in its own text or in a file that it names anywhere. ' +
    'A heading called "Guardrails" proves nothing by itself.\n\n' +
    'A topic is recognised by an English heading with text below it, or by the usual wording of such an instruction. ' +
    'The rule does not judge whether the instruction is a good one.',
  options: (z) =>
    z.strictObject({
      topics: z
        .array(z.enum(TOPICS))
        .default([...TOPICS])
        .describe('The topics that every agent spec must cover.'),
    }),
  *check({ project, options }) {
    const topicsOf = (file: string): Topic[] => project.facts(guardrailTopics, file)?.topics ?? [];
    for (const { path, facts } of project.all(agentSpecs)) {
      const files = filesRead(project, path);
      const covered = new Set(files.flatMap(topicsOf));
      const missing = options.topics.filter((topic) => !covered.has(topic));
      if (missing.length === 0 || files.some((file) => project.problems.has(file))) continue;
      const shared = resolveMention(project, path, 'GUARDRAILS.md');
      const remedy =
        shared && missing.every((topic) => topicsOf(shared).includes(topic))
          ? `Tell the agent to read ${shared}, which covers what is missing`
          : 'Add what is missing, or name a file that has it';
      yield {
        at: place(path, facts.guardrails),
        message: `Neither this spec nor a file it refers to has guardrails on ${listed(missing, 'or')}, so the agent is not held to any.`,
        hint: `${remedy}. \`agentgen render --target guardrails\` keeps one shared text in every spec.`,
      };
    }
  },
});

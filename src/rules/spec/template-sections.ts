import { posix } from 'node:path';
import { place } from '../../core/range.ts';
import { listed } from '../../core/text.ts';
import { blueprintFolderOf } from '../../specs/blueprint/families.ts';
import featureSpecs from '../../specs/blueprint/feature-spec.kind.ts';
import { bareTitle } from '../../specs/blueprint/sections.ts';
import systemSpecs from '../../specs/blueprint/system-spec.kind.ts';
import { defineRule } from '../define.ts';

const TEMPLATES = [
  [featureSpecs, 'FEATURE_SPEC.md'],
  [systemSpecs, 'SYSTEM_SPEC.md'],
] as const;

/** `Risks (optional)`, `Screen <name>`, `[Topic]` */
const OPTIONAL_OR_PLACEHOLDER = /\b(?:optional|if (?:any|applicable|relevant|needed))\b|[[{<]/i;

/** Writers shorten and adapt titles: "Actors" for "Actors Involved", "Handover to QA" for "Handover to BA". */
function isSameSection(a: string, b: string): boolean {
  const [left = [], right = []] = [a, b].map((title) => bareTitle(title).replaceAll('our', 'or').split(' '));
  const shared = left.filter((word) => right.includes(word)).length;
  return shared === Math.min(left.length, right.length) || (left[0] === right[0] && shared * 2 >= right.length);
}

export default defineRule({
  id: 'spec/template-sections',
  severity: 'warning',
  strict: true,
  summary: "A feature spec or system spec lacks sections of the project's own template.",
  explanation:
    'The template in `.blueprint/templates/` is what later agents expect to find. Its second-level headings are compared ' +
    'by title, not by number or order, and a shortened title counts. Sections that the template calls optional are ' +
    'not required. Without a template, nothing is reported.',
  options: (z) =>
    z.strictObject({
      optional: z.array(z.string()).default([]).describe('Titles of template sections that a spec may leave out.'),
    }),
  *check({ project, options }) {
    for (const [kind, name] of TEMPLATES) {
      for (const { path, facts } of project.all(kind)) {
        const template = posix.join(blueprintFolderOf(path), 'templates', name);
        const present = [...facts.headings.map(({ title }) => title), ...options.optional];
        const missing = (project.facts(kind, template)?.headings ?? [])
          .filter(({ depth, title }) => depth === 2 && title !== '' && !OPTIONAL_OR_PLACEHOLDER.test(title))
          .filter(({ title }) => !present.some((own) => isSameSection(own, title)))
          .map(({ title }) => `"${title}"`);
        if (missing.length === 0) continue;
        yield {
          at: place(path, facts.title),
          message: `The spec lacks ${listed(missing)} from ${template}, so a reader cannot tell "none" from "forgotten".`,
          hint: 'Add each section, if only to say that it does not apply, or list it in the rule\'s "optional" option.',
        };
      }
    }
  },
});

import type { Finding } from '../core/finding.ts';
import { type Fingerprint, fingerprints } from '../lint/fingerprint.ts';
import type { InputSource } from '../lint/inputs.ts';
import { type LintOptions, lint } from '../lint/lint.ts';
import type { FactCache } from '../project/fact-cache.ts';
import { Project } from '../project/project.ts';

/** A project as it is linted: if it renders, with the output that its sources give, and findings moved to those. */
export interface LintView {
  project: Project;
  lint(inputs: InputSource, options: LintOptions): Promise<Finding[]>;
  /** The fingerprints of the findings in output that one at a source stands for. */
  copiesOf(finding: Finding): Fingerprint[];
}

/** The generators are loaded only for a project that has rendered something. */
export async function openLintView(saved: Project, cache?: FactCache): Promise<LintView> {
  if (!saved.workspace.entry('.agentgen/generated.json'))
    return { project: saved, lint: (inputs, options) => lint({ project: saved, inputs }, options), copiesOf: () => [] };
  const [{ renderedView }, { Provenance }, { SourceLocator }] = await Promise.all([
    import('../sync/rendered-view.ts'),
    import('../sync/provenance.ts'),
    import('./at-source.ts'),
  ]);
  const { workspace, outputs, replaced } = await renderedView(saved);
  const project = workspace === saved.workspace ? saved : new Project(workspace, saved.config, cache);
  const locator = new SourceLocator(new Provenance(project, outputs));
  return {
    project,
    async lint(inputs, options) {
      const findings = await lint({ project, inputs }, { ...options, relocate: (each) => locator.relocate(each) });
      // No rule has read the old text, so its code frame could show a secret that the source no longer has.
      return findings.map((finding) => (replaced.has(finding.file) ? { ...finding, confidential: true } : finding));
    },
    copiesOf: (finding) => fingerprints(project, locator.copiesOf(finding)),
  };
}

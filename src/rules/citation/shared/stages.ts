import featureSpec from '../../../artifacts/blueprint/feature-spec.kind.ts';
import plan from '../../../artifacts/blueprint/plan.kind.ts';
import story from '../../../artifacts/blueprint/story.kind.ts';
import systemSpec from '../../../artifacts/blueprint/system-spec.kind.ts';
import testSpec from '../../../artifacts/blueprint/test-spec.kind.ts';
import type { Kind } from '../../../artifacts/define.ts';
import type { Project } from '../../../artifacts/project.ts';

/** Each is written from those before it. */
const STAGES: readonly Kind[] = [systemSpec, featureSpec, story, testSpec, plan];

export function stageOf(project: Project, file: string): { rank: number; name: string; isSpec: boolean } | undefined {
  const kind = project.kindsOf(file).find((each) => STAGES.includes(each));
  return (
    kind && { rank: STAGES.indexOf(kind), name: kind.label[0], isSpec: STAGES.indexOf(kind) < STAGES.indexOf(story) }
  );
}

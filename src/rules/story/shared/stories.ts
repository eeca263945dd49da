import storyKind from '../../../artifacts/blueprint/story.kind.ts';
import shapes, { type StoryShape } from '../../../artifacts/blueprint/story-shape.reader.ts';
import type { Artifact } from '../../../artifacts/define.ts';
import type { Project } from '../../../artifacts/project.ts';

/** The stories of `.blueprint` and of BMAD, whose other documents are epics, reviews and architecture. */
export function storiesOf(project: Project): Artifact<StoryShape>[] {
  return project
    .all(shapes)
    .filter(({ path, facts }) => facts.isTitledStory || project.kindsOf(path).includes(storyKind));
}

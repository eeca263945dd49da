import type { Project } from '../project/project.ts';
import type { Runtime } from '../runtimes/define.ts';
import { RUNTIMES } from '../runtimes/index.ts';
import { isSample } from '../runtimes/paths.ts';

/** A file or folder that suggests that the project uses a runtime. */
export interface RuntimeSign {
  runtime: Runtime;
  /** As in the runtime's record, such as `.cursor`. */
  sign: string;
  /** `ignored` is in the root, but git ignores it or it is an empty folder, so another clone may lack it. */
  place: 'root' | 'package' | 'ignored';
  /** Other runtimes read it too, as they do AGENTS.md. */
  isShared: boolean;
}

/** Returns every sign that the project has, in the order of the runtimes. */
export function findRuntimeSigns(project: Project): RuntimeSign[] {
  // A sign is searched for in all the paths at once. No path holds a NUL.
  const inRoot = `\0${project.files.filter((file) => file.startsWith('.') || !file.includes('/')).join('/\0')}/`;
  const checked = `${[...project.candidates.keys()].filter((file) => !isSample(file)).join('/\0')}/`;
  const placeOf = (sign: string): RuntimeSign['place'] | undefined => {
    if (inRoot.includes(`\0${sign}/`)) return 'root';
    if (checked.includes(`/${sign}/`)) return 'package';
    return project.workspace.entry(sign) && 'ignored';
  };
  return RUNTIMES.flatMap((runtime) =>
    [...runtime.signs, ...(runtime.sharedSigns ?? [])].flatMap((sign) => {
      const place = placeOf(sign);
      return place ? [{ runtime, sign, place, isShared: !runtime.signs.includes(sign) }] : [];
    }),
  );
}

/**
 * Returns the runtimes that the project configures as targets or has a sign of. A shared sign counts only where no
 * runtime is a target. `counts` chooses the signs; by default, those that every clone has. `rendered` are
 * more targets, which may have left no sign.
 */
export function runtimesInUse(
  project: Project,
  counts: (sign: RuntimeSign) => boolean = ({ place }) => place !== 'ignored',
  rendered: readonly string[] = [],
): Runtime[] {
  const hasTargets = RUNTIMES.some(({ id }) => project.config.targets.includes(id));
  const signs = project.derive(findRuntimeSigns).filter((sign) => counts(sign) && !(sign.isShared && hasTargets));
  const ids = new Set([...project.config.targets, ...rendered, ...signs.map(({ runtime }) => runtime.id)]);
  return RUNTIMES.filter(({ id, inUseWith = id }) => ids.has(id) || ids.has(inUseWith));
}

export function isInUse(project: Project, runtime: Runtime): boolean {
  return project.derive(runtimesInUse).includes(runtime);
}

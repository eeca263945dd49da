import type { LoadFailure } from '../../../agent-files/skills/refusal.ts';
import { skillRefusals } from '../../../agent-files/skills/skill-refusals.ts';
import type { Skill } from '../../../agent-files/skills/skills.ts';
import { groupBy, remembered } from '../../../core/collections.ts';
import type { Severity } from '../../../core/finding.ts';
import { splitAt } from '../../../core/paths.ts';
import { listed } from '../../../core/text.ts';
import { isInUse } from '../../../loading/in-use.ts';
import type { Project } from '../../../project/project.ts';
import type { Runtime } from '../../../runtimes/define.ts';
import { RUNTIMES } from '../../../runtimes/index.ts';
import { skillReader } from './wording.ts';

/** A refusal, with who makes it. */
export interface SkillFailure extends LoadFailure {
  /** Such as "Codex and OpenCode skip". */
  whoSkips: string;
  /** Lower than an error where no runtime of the project skips the file. */
  severity?: Severity;
}

/** "Codex skips" or "Codex and OpenCode skip". */
export function saidOf(runtimes: readonly Runtime[], verb: string): string {
  return `${listed(runtimes.map(({ name }) => name))} ${verb}${runtimes.length === 1 ? 's' : ''}`;
}

/** The runtimes that a skill is written for: the owners of its folder, or all that read the shared one. */
export function ownersOf({ path, home }: Skill): Runtime[] {
  if (home?.plugin && home.owner) return [home.owner];
  if (!home) return [];
  return RUNTIMES.filter(({ skills }) =>
    (home.owner ? skills?.owns : skills?.reads)?.some((folder) => splitAt(path, folder)),
  );
}

/** The project's other runtimes that also look in a skill's folder. */
export function guestsOf(project: Project, skill: Skill): Runtime[] {
  const owners = ownersOf(skill);
  const reads = (runtime: Runtime): boolean => !!runtime.skills?.reads.some((folder) => splitAt(skill.path, folder));
  return RUNTIMES.filter((runtime) => !owners.includes(runtime) && reads(runtime) && isInUse(project, runtime));
}

type Reader = Parameters<typeof skillRefusals>[2];

const refusalsBySkill = (): Map<Skill, Map<Reader, LoadFailure[]>> => new Map();

/** Each cause has a rule of its own, which asks about every skill. */
function knownRefusals(project: Project, skill: Skill, reader: Reader): LoadFailure[] {
  const byReader = remembered(project.derive(refusalsBySkill), skill, () => new Map());
  return remembered(byReader, reader, () => skillRefusals(project, skill, reader));
}

export function refusalsBy(
  project: Project,
  skill: Skill,
  { skills }: Runtime,
  cause?: LoadFailure['cause'],
): LoadFailure[] {
  return skills ? knownRefusals(project, skill, skills).filter((each) => !cause || each.cause === cause) : [];
}

/** The refusals of one cause by the runtimes that a skill is written for. Outside their folders, the specification's. */
export function verdictsOn(project: Project, skill: Skill, cause: LoadFailure['cause']): SkillFailure[] {
  const { home } = skill;
  if (!home) {
    const refusals = knownRefusals(project, skill, skill).filter((each) => each.cause === cause);
    return refusals.map((each) => ({ ...each, whoSkips: `${skillReader(skill)} skips`, severity: 'warning' }));
  }
  const refusals = ownersOf(skill).flatMap((runtime) =>
    refusalsBy(project, skill, runtime, cause).map((refusal) => ({ runtime, refusal })),
  );
  const isUsed = ({ runtime }: { runtime: Runtime }): boolean => runtime === home.owner || isInUse(project, runtime);
  return [...groupBy(refusals, ({ refusal }) => refusal.key).values()].flatMap((same): SkillFailure[] => {
    const [first] = [...same.filter(isUsed), ...same];
    if (!first) return [];
    const alike = same.filter((each) => isUsed(each) === isUsed(first) && each.refusal.why === first.refusal.why);
    const whoSkips = saidOf(
      alike.map(({ runtime }) => runtime),
      'skip',
    );
    return [{ ...first.refusal, whoSkips, severity: isUsed(first) ? undefined : 'warning' }];
  });
}

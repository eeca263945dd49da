import { currentStamp } from '../io/git-head.ts';
import type { InputSource } from '../lint/inputs.ts';
import type { FactCache } from '../project/fact-cache.ts';
import type { Project } from '../project/project.ts';
import type { InputName, Inputs } from '../rules/define.ts';

/** What a check is about. */
export interface InputScope {
  root: string;
  project: Project;
  staged?: boolean;
  head?: Promise<string>;
  /** The revision to compare with, as the user wrote it. */
  since?: string;
  /** The commit that `project` shows, if it is not today's. */
  commit?: string;
  cache?: FactCache;
  /** Git's log may be kept on disk. */
  savesLog?: boolean;
}

/** By input, the state that a result was computed from. `null` is a state that cannot be confirmed later. */
export type Stamps = Partial<Record<InputName, string | null>>;

interface OpenInput<Value> {
  value: Value;
  /** Why it has not answered all that it was asked. */
  gap?(): string | undefined;
  /** Undefined if its answers came from the workspace alone, which the cache observes by itself. */
  stamp?(): string | null | undefined;
}

interface Provider<Value> {
  /** Undefined if this check has no such input. */
  open(scope: InputScope): Promise<OpenInput<Value> | undefined>;
  /** The stamp that it would give now for the questions behind an `earlier` one. */
  currentStamp?(scope: Pick<InputScope, 'root' | 'staged' | 'head'>, earlier: string): Promise<string>;
}

/** Each loads its code when a rule first asks, so a warm check pays for none. */
const PROVIDERS: { [Name in InputName]?: Provider<Inputs[Name]> } = {
  drift: {
    async open({ project }) {
      const hasRendered = project.workspace.entry('.agentgen/generated.json') !== undefined;
      return { value: hasRendered ? await (await import('../sync/drift.ts')).driftOf(project) : [] };
    },
  },
  since: {
    async open({ root, project, since, staged, cache }) {
      if (!since) return undefined;
      const { openRevision } = await import('./since.ts');
      return { value: openRevision(root, since, project, { staged, cache }), stamp: () => null };
    },
  },
  history: {
    async open({ root, project, staged, head, commit, savesLog }) {
      const { GitHistory } = await import('../io/git-history.ts');
      const history = new GitHistory(root, project.workspace, { staged, commit, savesLog, head: await head });
      return { value: history, gap: () => history.gap, stamp: () => history.stamp };
    },
    currentStamp: async ({ root, staged, head }, earlier) => currentStamp(root, earlier, { staged, head: await head }),
  },
};

/** The inputs of one check. */
export class CheckInputs implements InputSource {
  readonly #open = new Map<InputName, OpenInput<unknown> | undefined>();

  constructor(readonly scope: InputScope) {}

  async get<Name extends InputName>(name: Name): Promise<Inputs[Name] | undefined> {
    if (!this.#open.has(name)) this.#open.set(name, await PROVIDERS[name]?.open(this.scope));
    return this.#open.get(name)?.value as Inputs[Name] | undefined;
  }

  gapIn(name: InputName): string | undefined {
    return this.#open.get(name)?.gap?.();
  }

  /** Of the inputs that were consulted. */
  stamps(): Stamps {
    const stamps = [...this.#open].map(([name, input]) => [name, input?.stamp?.()]);
    return Object.fromEntries(stamps.filter(([, stamp]) => stamp !== undefined));
  }
}

/** Whether each input that a result was computed from is still in the same state. */
export async function stampsHold(
  scope: Pick<InputScope, 'root' | 'staged' | 'head'>,
  stamps: Stamps,
): Promise<boolean> {
  for (const [name, stamp] of Object.entries(stamps)) {
    if (stamp === null || stamp !== (await PROVIDERS[name as InputName]?.currentStamp?.(scope, stamp))) return false;
  }
  return true;
}

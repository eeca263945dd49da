import { remembered } from '../core/collections.ts';
import { messageOf } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import type { Entry, Workspace } from '../core/workspace.ts';
import { decodeChecked } from './decode.ts';

type Question = Exclude<keyof Workspace, 'hashOf' | 'prefetchFiles' | 'readEncoded'>;

/** By `QUESTION:PATH`, a digest of the answer. */
export type Observations = Record<string, string>;

const LISTING = 'files:';

function digest(answer: unknown): string {
  if (answer instanceof Error) return `!${messageOf(answer)}`;
  if (typeof answer === 'string' || answer instanceof Uint8Array) return sha256(answer);
  return Array.isArray(answer) ? sha256(answer.join('\0')) : JSON.stringify(answer ?? null);
}

function ask(workspace: Workspace, question: Question, path: string): unknown {
  try {
    if (question === 'read' && workspace.readEncoded) return workspace.readEncoded(path);
    return question === 'files' ? workspace.files : workspace[question]?.(path);
  } catch (error) {
    return error;
  }
}

interface Answer {
  value: unknown;
  /** Made on request, because a run that changes something has no use for it. */
  digest?: string;
  /** This run asked for it, and not only `confirms`. */
  isUsed?: boolean;
}

function digestOf(answer: Answer): string {
  answer.digest ??= digest(answer.value);
  return answer.digest;
}

/**
 * Notes everything that is asked of a workspace, by content rather than by modification time. Each question is put
 * only once, so a run sees one state of a file that changes under it.
 */
export class ObservedWorkspace implements Workspace {
  readonly #answers = new Map<string, Answer>();
  readonly #inner: Workspace;

  constructor(inner: Workspace) {
    this.#inner = inner;
  }

  get observations(): Observations {
    const observations: Observations = {};
    for (const [key, answer] of this.#answers) if (answer.isUsed) observations[key] = digestOf(answer);
    // The listing is last, so that git has the time to make it while the rest is confirmed.
    observations[LISTING] = digestOf(this.#answer(LISTING));
    return observations;
  }

  /** Whether it gives the answers of an earlier run. If so, whatever was computed from them still holds. */
  async confirms(earlier: Observations): Promise<boolean> {
    const listed = this.prefetchFiles();
    for (const key in earlier) {
      if (key === LISTING) await listed;
      if (digestOf(this.#answer(key)) !== earlier[key]) return false;
    }
    return true;
  }

  async prefetchFiles(): Promise<void> {
    await this.#inner.prefetchFiles?.();
  }

  get files(): readonly string[] {
    return this.#inner.files;
  }

  entry = (path: string): Entry | undefined => this.#observe('entry', path);
  list = (folder: string): string[] => this.#observe('list', folder);
  realPath = (path: string): string | undefined => this.#observe('realPath', path);
  readBytes = (path: string): Uint8Array | undefined => this.#observe('readBytes', path);
  readLocalRecord = (): string | undefined => this.#observe('readLocalRecord', '');
  readUnstaged = (path: string): Uint8Array | undefined => this.#observe('readUnstaged', path);

  read(path: string): string | undefined {
    const content = this.#observe<Uint8Array | string | undefined>('read', path);
    return content instanceof Uint8Array ? decodeChecked(content) : content;
  }

  hashOf(path: string): string | undefined {
    const answer = this.#noted(`read:${path}`);
    return answer.value === undefined || answer.value instanceof Error ? undefined : digestOf(answer);
  }

  #answer(key: string): Answer {
    return remembered(this.#answers, key, () => {
      const colon = key.indexOf(':');
      return { value: ask(this.#inner, key.slice(0, colon) as Question, key.slice(colon + 1)) };
    });
  }

  #noted(key: string): Answer {
    const answer = this.#answer(key);
    answer.isUsed = true;
    return answer;
  }

  #observe<T>(question: Question, path: string): T {
    const { value } = this.#noted(`${question}:${path}`);
    if (value instanceof Error) throw value;
    // A caller may sort a list in place.
    return (Array.isArray(value) ? [...value] : value) as T;
  }
}

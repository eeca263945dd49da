import { remembered } from '../core/collections.ts';
import { messageOf } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import type { Entry, FileStatus, Workspace } from '../core/workspace.ts';
import { decodeChecked } from './decode.ts';
import type { KnownHashes } from './known-hashes.ts';

type Question = Exclude<keyof Workspace, 'hashOf' | 'isTorn' | 'prefetchFiles' | 'readEncoded' | 'statusOf'>;

/** For each question and path, a digest of the answer. */
export type Observations = [question: Question, paths: string[], digests: string[]][];

/** In place of a text whose hash is known. */
const UNREAD = Symbol('unread');

interface Answer {
  path: string;
  value: unknown;
  /** Made on request, because a run that changes something has no use for it. */
  digest?: string;
  /** Of a text file, from before it was read. */
  status?: FileStatus;
  /** This run asked for it, and not only `confirms`. */
  isUsed: boolean;
}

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

/**
 * Notes everything that is asked of a workspace, by content. Each question is put only once, so a run sees one state
 * of a file that changes under it. A text whose hash is known is read only if more than the hash is wanted.
 */
export class ObservedWorkspace implements Workspace {
  isTorn = false;
  readonly #answers = new Map<Question, Map<string, Answer>>();
  readonly #inner: Workspace;
  readonly #hashes: KnownHashes;

  constructor(inner: Workspace, hashes: KnownHashes) {
    this.#inner = inner;
    this.#hashes = hashes;
  }

  get observations(): Observations {
    this.#noted('files', '');
    // The listing is last, so that git has the time to make it while the rest is confirmed.
    const questions = [...this.#answers.keys()].sort((a, b) => Number(a === 'files') - Number(b === 'files'));
    return questions.map((question) => {
      const used = [...this.#answersTo(question).values()].filter(({ isUsed }) => isUsed);
      return [question, used.map(({ path }) => path), used.map((answer) => this.#digestOf(answer))];
    });
  }

  /** Whether it gives the answers of an earlier run. If so, whatever was computed from them still holds. */
  async confirms(earlier: Observations): Promise<boolean> {
    const listed = this.prefetchFiles();
    for (const [question, paths, digests] of earlier) {
      if (question === 'files') await listed;
      if (paths.some((path, index) => this.#digestOf(this.#answer(question, path)) !== digests[index])) return false;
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
    const answer = this.#noted('read', path);
    return answer.value === undefined || answer.value instanceof Error ? undefined : this.#digestOf(answer);
  }

  #digestOf(answer: Answer): string {
    if (answer.digest !== undefined) return answer.digest;
    answer.digest = digest(answer.value);
    if (answer.status && answer.value instanceof Uint8Array)
      this.#hashes.learn(answer.path, answer.status, answer.digest);
    return answer.digest;
  }

  #answersTo(question: Question): Map<string, Answer> {
    return remembered(this.#answers, question, () => new Map());
  }

  #answer(question: Question, path: string): Answer {
    return remembered(this.#answersTo(question), path, (): Answer => {
      const status = question === 'read' ? this.#inner.statusOf?.(path) : undefined;
      const hash = status && this.#hashes.get(path, status);
      return { path, value: hash ? UNREAD : ask(this.#inner, question, path), digest: hash, status, isUsed: false };
    });
  }

  #noted(question: Question, path: string): Answer {
    const answer = this.#answer(question, path);
    answer.isUsed = true;
    return answer;
  }

  #observe<T>(question: Question, path: string): T {
    const answer = this.#noted(question, path);
    if (answer.value === UNREAD) {
      answer.value = ask(this.#inner, question, path);
      this.isTorn ||= digest(answer.value) !== answer.digest;
    }
    const { value } = answer;
    if (value instanceof Error) throw value;
    // A caller may sort a list in place.
    return (Array.isArray(value) ? [...value] : value) as T;
  }
}

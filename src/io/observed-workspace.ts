import { remembered } from '../core/collections.ts';
import { messageOf } from '../core/errors.ts';
import { sha256 } from '../core/hash.ts';
import type { Entry, Workspace } from '../core/workspace.ts';
import { decodeChecked } from './decode.ts';

type Question = Exclude<keyof Workspace, 'hashOf' | 'prefetchFiles' | 'readEncoded'>;

/** For each question and path, a digest of the answer. */
export type Observations = [question: Question, paths: string[], digests: string[]][];

function digest(answer: unknown): string {
  if (answer instanceof Error) return `!${messageOf(answer)}`;
  if (typeof answer === 'string' || answer instanceof Uint8Array) return sha256(answer);
  return Array.isArray(answer) ? sha256(answer.join('\0')) : JSON.stringify(answer ?? null);
}

function answerOf(workspace: Workspace, question: Question, path: string): unknown {
  try {
    if (question === 'read' && workspace.readEncoded) return workspace.readEncoded(path);
    return question === 'files' ? workspace.files : workspace[question]?.(path);
  } catch (error) {
    return error;
  }
}

interface Answer {
  path: string;
  value: unknown;
  /** Made on request, because a run that changes something has no use for it. */
  digest?: string;
  /** This run asked for it, and not only `confirms`. */
  isUsed: boolean;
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
  readonly #answers = new Map<Question, Map<string, Answer>>();
  readonly #inner: Workspace;

  constructor(inner: Workspace) {
    this.#inner = inner;
  }

  get observations(): Observations {
    this.#noted('files', '');
    // The listing is last, so that git has the time to make it while the rest is confirmed.
    const questions = [...this.#answers.keys()].sort((a, b) => Number(a === 'files') - Number(b === 'files'));
    return questions.map((question) => {
      const used = [...this.#answersTo(question).values()].filter(({ isUsed }) => isUsed);
      return [question, used.map(({ path }) => path), used.map(digestOf)];
    });
  }

  /** Whether it gives the answers of an earlier run. If so, whatever was computed from them still holds. */
  async confirms(earlier: Observations): Promise<boolean> {
    const listed = this.prefetchFiles();
    for (const [question, paths, digests] of earlier) {
      if (question === 'files') await listed;
      if (paths.some((path, index) => digestOf(this.#answer(question, path)) !== digests[index])) return false;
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
    return answer.value === undefined || answer.value instanceof Error ? undefined : digestOf(answer);
  }

  #answersTo(question: Question): Map<string, Answer> {
    return this.#answers.get(question) ?? remembered(this.#answers, question, () => new Map());
  }

  #answer(question: Question, path: string): Answer {
    const ask = (): Answer => ({
      path,
      value: answerOf(this.#inner, question, path),
      digest: undefined,
      isUsed: false,
    });
    return remembered(this.#answersTo(question), path, ask);
  }

  #noted(question: Question, path: string): Answer {
    const answer = this.#answer(question, path);
    answer.isUsed = true;
    return answer;
  }

  #observe<T>(question: Question, path: string): T {
    const { value } = this.#noted(question, path);
    if (value instanceof Error) throw value;
    // A caller may sort a list in place.
    return (Array.isArray(value) ? [...value] : value) as T;
  }
}

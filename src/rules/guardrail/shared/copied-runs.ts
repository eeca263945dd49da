import { sha256 } from '../../../core/hash.ts';
import type { Range } from '../../../core/range.ts';
import type { Reader } from '../../../project/define.ts';

/** The words of a text as parallel arrays, so that a megabyte makes no garbage. */
interface Words {
  hashes: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

export interface CopiedRun {
  /** Offsets in the text that was searched. */
  start: number;
  end: number;
  words: number;
  /** The path of the original. */
  from: string;
}

const LETTER = /[\p{L}\p{M}\p{N}]/u;
/** Scripts that put no space between words. Each character is compared alone, and two count as one word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/gu;
const BASE = 16777619;

/** By character code: that of its lower case, or 0 if it is no part of a word. -1 until it is first met. */
const letterCodes = new Int32Array(0x10000).fill(-1);

function learnCode(unit: number): number {
  const character = String.fromCharCode(unit);
  const isLetter = unit < 128 ? /[a-z\d]/i.test(character) : LETTER.test(character);
  letterCodes[unit] = isLetter ? character.toLowerCase().charCodeAt(0) : 0;
  return letterCodes[unit];
}

function wordsOf(text: string): Words {
  const { length } = text;
  const hashes = new Int32Array(length);
  const starts = new Int32Array(length);
  const ends = new Int32Array(length);
  let count = 0;
  let isInWord = false;
  let hash = 0;
  for (let index = 0; index < length; index++) {
    let code = letterCodes[text.charCodeAt(index)] as number;
    if (code < 0) code = learnCode(text.charCodeAt(index));
    if (code === 0) {
      isInWord = false;
      continue;
    }
    const standsAlone = code >= 0xe00 && text.charAt(index).search(UNSPACED) === 0;
    if (!isInWord || standsAlone) {
      starts[count++] = index;
      hash = 0;
    }
    hash = Math.imul(hash ^ code, BASE);
    hashes[count - 1] = hash;
    ends[count - 1] = index + 1;
    isInWord = !standsAlone;
  }
  return { hashes: hashes.subarray(0, count), starts, ends };
}

/** Finds passages of some originals in other texts, whatever their letter case, punctuation, markup and line breaks. */
export class CopyFinder {
  /** By the hash of `minWords` words, the first place where they occur. */
  readonly #passages = new Map<number, { path: string; hashes: Int32Array; at: number }>();

  constructor(
    originals: ReadonlyMap<string, string>,
    readonly minWords: number,
  ) {
    for (const [path, text] of originals) {
      const { hashes } = wordsOf(text);
      this.#windows(hashes).forEach((key, at) => {
        if (!this.#passages.has(key)) this.#passages.set(key, { path, hashes, at });
      });
    }
  }

  runsIn(text: string): CopiedRun[] {
    const { hashes, starts, ends } = wordsOf(text);
    const windows = this.#windows(hashes);
    const runs: CopiedRun[] = [];
    for (let at = 0; at < windows.length; at++) {
      const original = this.#passages.get(windows[at] ?? 0);
      if (!original) continue;
      let length = 0;
      while (at + length < hashes.length && hashes[at + length] === original.hashes[original.at + length]) length++;
      // Two windows can share a hash by chance.
      if (length < this.minWords) continue;
      const start = starts[at] ?? 0;
      const end = ends[at + length - 1] ?? 0;
      const words = length - Math.floor((text.slice(start, end).match(UNSPACED)?.length ?? 0) / 2);
      if (words >= this.minWords) runs.push({ start, end, words, from: original.path });
      at += length - 1;
    }
    return runs;
  }

  /** A rolling hash of every `minWords` consecutive words. */
  #windows(hashes: Int32Array): Int32Array {
    const windows = new Int32Array(Math.max(0, hashes.length - this.minWords + 1));
    let oldestWeight = 1;
    let hash = 0;
    for (let index = 0; index < hashes.length; index++) {
      const oldest = index < this.minWords ? 0 : (hashes[index - this.minWords] ?? 0);
      if (index < this.minWords) oldestWeight = Math.imul(oldestWeight, BASE);
      hash = (Math.imul(hash, BASE) + (hashes[index] ?? 0) - Math.imul(oldest, oldestWeight)) | 0;
      if (index >= this.minWords - 1) windows[index - this.minWords + 1] = hash;
    }
    return windows;
  }
}

/** A reader of the passages that a file copies, so that only a changed file is searched again. */
export function copiesReader(
  originals: ReadonlyMap<string, string>,
  minWords: number,
): Reader<{ range: Range; words: number; from: string }[]> {
  let finder: CopyFinder | undefined;
  return {
    id: `copies-of-${minWords}-words`,
    stamp: sha256(JSON.stringify([...originals])),
    extract(source) {
      finder ??= new CopyFinder(originals, minWords);
      return finder.runsIn(source.text).map(({ start, end, ...run }) => ({ range: source.range(start, end), ...run }));
    },
  };
}

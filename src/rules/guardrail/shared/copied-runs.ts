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

/** Not ASCII, nor the dashes, quotation marks and arrows that English is written with. */
const MAY_BE_OTHER_LETTER = /[^\0-\x7f\u2010-\u2027\u2190-\u21ff]/g;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
/** Scripts that put no space between words. Each character is compared alone, and two count as one word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/gu;
const BASE = 16777619;

/** By character code: that of its lower case, negative if it is `UNSPACED`, and 0 if it is no part of a word. */
const letterCodes = new Int32Array(0x10000);
const learnt = new Set<string>();

/** Fills in `letterCodes` beforehand, so that the loop over a text calls nothing and is optimised only once. */
function learnLetters(text: string): void {
  for (const letter of learnt.size === 0 ? '0123456789abcdefghijklmnopqrstuvwxyz' : '') {
    learnt.add(letter);
    letterCodes[letter.charCodeAt(0)] = letterCodes[letter.toUpperCase().charCodeAt(0)] = letter.charCodeAt(0);
  }
  for (const character of new Set(text.match(MAY_BE_OTHER_LETTER))) {
    if (learnt.has(character)) continue;
    learnt.add(character);
    const code = LETTER.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
    letterCodes[character.charCodeAt(0)] = code >= 0xe00 && character.search(UNSPACED) === 0 ? -code : code;
  }
}

/** Room for the words of a text of this length. */
function roomFor(length: number): Words {
  return { hashes: new Int32Array(length), starts: new Int32Array(length), ends: new Int32Array(length) };
}

/** Writes the words into the `room`, and returns how many there are. */
function splitWords(units: Uint16Array, room: Words): number {
  const { hashes, starts, ends } = room;
  let count = 0;
  let previous = 0;
  let hash = 0;
  for (let index = 0; index < units.length; index++) {
    const code = letterCodes[units[index] as number] as number;
    if (code !== 0) {
      if (previous <= 0 || code < 0) {
        starts[count++] = index;
        hash = 0;
      }
      hash = Math.imul(hash ^ code, BASE);
      hashes[count - 1] = hash;
      ends[count - 1] = index + 1;
    }
    previous = code;
  }
  return count;
}

/** Finds passages of some originals in other texts, whatever their letter case, punctuation, markup and line breaks. */
export class CopyFinder {
  /** The words of all the originals, one after another. */
  readonly #hashes: Int32Array;
  readonly #originals: { path: string; end: number }[] = [];
  /** By the hash of `minWords` words, the first place in `#hashes` where they occur. */
  readonly #passages = new Map<number, number>();
  /** It serves each text in turn. */
  #room = roomFor(0);

  constructor(
    originals: ReadonlyMap<string, string>,
    readonly minWords: number,
  ) {
    this.#hashes = new Int32Array([...originals.values()].reduce((sum, { length }) => sum + length, 0));
    let start = 0;
    for (const [path, text] of originals) {
      const { hashes } = this.#wordsOf(text);
      const windows = this.#windows(hashes);
      for (let at = 0; at < windows.length; at++)
        if (!this.#passages.has(windows[at] as number)) this.#passages.set(windows[at] as number, start + at);
      this.#hashes.set(hashes, start);
      start += hashes.length;
      this.#originals.push({ path, end: start });
    }
  }

  runsIn(text: string): CopiedRun[] {
    const { hashes, starts, ends } = this.#wordsOf(text);
    const windows = this.#windows(hashes);
    const runs: CopiedRun[] = [];
    for (let at = this.#nextKnown(windows, 0); at >= 0; at = this.#nextKnown(windows, at + 1)) {
      const from = this.#passages.get(windows[at] as number) as number;
      const original = this.#originals.find(({ end }) => from < end) as { path: string; end: number };
      const most = Math.min(hashes.length - at, original.end - from);
      let length = 0;
      while (length < most && hashes[at + length] === this.#hashes[from + length]) length++;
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

  /** They hold until the next call. */
  #wordsOf(text: string): Words {
    learnLetters(text);
    if (this.#room.hashes.length < text.length) this.#room = roomFor(text.length);
    const units = new Uint16Array(text.length);
    Buffer.from(units.buffer).write(text, 'utf16le');
    const count = splitWords(units, this.#room);
    return { ...this.#room, hashes: this.#room.hashes.subarray(0, count) };
  }

  #nextKnown(windows: Int32Array, from: number): number {
    const passages = this.#passages;
    for (let at = from; at < windows.length; at++) if (passages.has(windows[at] as number)) return at;
    return -1;
  }

  /** A rolling hash of every `minWords` consecutive words. */
  #windows(hashes: Int32Array): Int32Array {
    const { minWords } = this;
    const windows = new Int32Array(Math.max(0, hashes.length - minWords + 1));
    let oldestWeight = 1;
    let hash = 0;
    for (let index = 0; index < hashes.length; index++) {
      const oldest = index < minWords ? 0 : (hashes[index - minWords] as number);
      if (index < minWords) oldestWeight = Math.imul(oldestWeight, BASE);
      hash = (Math.imul(hash, BASE) + (hashes[index] as number) - Math.imul(oldest, oldestWeight)) | 0;
      if (index >= minWords - 1) windows[index - minWords + 1] = hash;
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

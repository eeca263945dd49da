// Writes the bytecode that bin/load.js reads.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { BYTECODE, checksum, compile, tuneForShortRuns } from '../../bin/load.js';
import { MERGED } from './merge-chunks.js';

/** A larger chunk is data, such as the tokenizer's table, and its bytecode would only be a second copy. */
const MAX_BYTES = 400_000;

export function writeBytecode(folder) {
  tuneForShortRuns();
  fs.mkdirSync(BYTECODE, { recursive: true });
  for (const name of fs.readdirSync(folder).filter((each) => each.endsWith('.cjs'))) {
    const source = fs.readFileSync(path.join(folder, name));
    if (source.length > MAX_BYTES && !name.startsWith(MERGED)) continue;
    // V8 otherwise compiles a function at its first call. It accepts bytecode only under the flags that saved it.
    v8.setFlagsFromString('--no-lazy');
    const script = compile(name, source);
    v8.setFlagsFromString('--lazy');
    const bytecode = script.createCachedData();
    fs.writeFileSync(path.join(BYTECODE, name), Buffer.concat([Buffer.from(checksum(source, bytecode)), bytecode]));
  }
}

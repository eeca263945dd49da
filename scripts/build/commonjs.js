// esbuild splits a bundle only into ES modules, which Node 20 loads slowly and cannot keep bytecode for. Its own
// conversion would put two getters on every call between chunks, so the first and last statements are rewritten here.
// An import thereby becomes a copy: a module must not export a variable that it assigns later.
import path from 'node:path';
import { AT_ONCE } from './deferred-imports.js';

const IMPORT = /^\s*import\s*(?:\{([^}]*)\}\s*from\s*)?("[^"]+");/;
const EXPORT = /export(?:\s*\{([^}]*)\}| default ([\w$]+\(\)));\s*$/;

/** `imports` is the chunk's list in esbuild's metafile. */
export function asCommonJs(chunk, imports) {
  let head = '"use strict";';
  let body = chunk;
  for (let match = IMPORT.exec(body); match; match = IMPORT.exec(body)) {
    const [statement, names, file] = match;
    head += `${names ? `var{${names.replaceAll(' as ', ':')}}=` : ''}require(${file});`;
    body = body.slice(statement.length);
  }
  for (const { path: output } of imports.filter(({ kind }) => kind === 'dynamic-import')) {
    const file = JSON.stringify(`./${path.basename(output)}`);
    body = body
      .replaceAll(`${AT_ONCE}(import(${file}))`, `require(${file})`)
      .replaceAll(`import(${file})`, `Promise.resolve(${file}).then(require)`);
  }
  if (body.includes(AT_ONCE)) throw new Error('A deferred import has no chunk of its own. It must be an ES module.');
  const exported = (_, names, value) =>
    `module.exports={${value ? `default:${value}` : names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}};\n`;
  return head + body.replace(EXPORT, exported);
}

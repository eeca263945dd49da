// esbuild makes a chunk for each set of entry points that share code, so a check would load a hundred files. Those that
// the frequent runs need together are put into one file, in which each is still run only when it is first required.
import { hash } from 'node:crypto';
import path from 'node:path';

/** The modules that a run starts from, or loads in one step. */
const STEPS = [
  ['src/cli/entries/agentlint.ts', 'src/cli/agentlint/check.ts'],
  ['src/cli/entries/agentgen.ts', 'src/cli/agentgen/render.ts'],
  ['src/engine/analyse.ts', 'src/io/git-history.ts'],
  ['src/cli/entries/extraction-worker.ts'],
  ['src/config/schema.ts', 'src/config/option-types.ts'],
  ['src/parse/yaml.ts'],
  ['src/parse/json.ts'],
  ['src/parse/remark.ts'],
  ['src/cli/render/fresh-render.ts', 'src/generators/runtime-files/runtime-target.ts'],
  ['src/guard/parse-settings.ts'],
];

const ONCE = 'const once=(run)=>{let module;return()=>(module||run(module={}),module.exports)};';

export const MERGED = 'merged-';

function neededBy(outputs, modules) {
  const needed = new Set(Object.keys(outputs).filter((file) => modules.includes(outputs[file].entryPoint)));
  if (needed.size !== modules.length) throw new Error(`One of ${modules.join(' and ')} has no chunk of its own.`);
  for (const file of needed)
    for (const { kind, path: imported } of outputs[file].imports) if (kind === 'import-statement') needed.add(imported);
  return new Set([...needed].map((file) => path.basename(file)));
}

/** Takes and returns CommonJS files by name. */
export function mergeChunks(files, { outputs }) {
  const steps = STEPS.map((modules) => neededBy(outputs, modules));
  const groups = new Map();
  const homes = new Map();
  for (const name of [...files.keys()].filter((each) => each.startsWith('chunk-'))) {
    const users = steps.flatMap((needed, index) => (needed.has(name) ? index : [])).join('');
    if (users) groups.set(users, [...(groups.get(users) ?? []), name]);
  }
  for (const names of groups.values())
    for (const name of names) homes.set(name, `${MERGED}${hash('sha256', names.join()).slice(0, 8)}.cjs`);
  const redirected = (name) =>
    files
      .get(name)
      .replace(/require\("\.\/(chunk-\w+\.cjs)"\)/g, (call, chunk) =>
        homes.has(chunk) ? `require("./${homes.get(chunk)}")["${chunk}"]()` : call,
      );
  const merged = [...groups.values()].map((names) => {
    const members = names.map((name) => `"${name}":once((module)=>{${redirected(name)}\n})`);
    return [homes.get(names[0]), `"use strict";${ONCE}module.exports={${members.join(',\n')}};\n`];
  });
  const rest = [...files.keys()].filter((name) => !homes.has(name)).map((name) => [name, redirected(name)]);
  return new Map([...rest, ...merged]);
}

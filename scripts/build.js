import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ASSET, assetModule } from './build/assets.js';
import { requiredBuiltins } from './build/builtins.js';
import { writeBytecode } from './build/bytecode.js';
import { asCommonJs } from './build/commonjs.js';
import { constants } from './build/constants.js';
import { writeDeclarations } from './build/declarations.js';
import { expandDeferredImports } from './build/deferred-imports.js';
import { expandGlobImports } from './build/glob-imports.js';
import { mergeChunks } from './build/merge-chunks.js';
import { notices } from './build/notices.js';
import { shareChunks } from './build/share-chunks.js';
import { checkStableShapes, stableShapesDefine, withStableShapes } from './build/stable-shapes.js';

const sources = {
  name: 'sources',
  setup(bundler) {
    bundler.onLoad({ filter: ASSET }, ({ path: file }) => ({ contents: assetModule(file), loader: 'js' }));
    bundler.onLoad({ filter: /\.ts$/ }, ({ path: file }) => ({
      contents: withStableShapes(expandDeferredImports(expandGlobImports(fs.readFileSync(file, 'utf8'), file))),
      loader: 'ts',
    }));
    bundler.onLoad({ filter: /\.m?js$/, namespace: 'file' }, ({ path: file }) => ({
      contents: withStableShapes(fs.readFileSync(file, 'utf8')),
    }));
  },
};

const options = {
  entryNames: '[name]',
  outdir: 'dist/lib',
  outExtension: { '.js': '.cjs' },
  write: false,
  metafile: true,
  legalComments: 'external',
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // esbuild would turn such a literal into a call, which makes the pattern anew each time.
  supported: { 'regexp-unicode-property-escapes': true },
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  // proper-lockfile's wrapper of `fs` takes longer to load than the lock to get, and we open few files at once.
  alias: { 'graceful-fs': 'node:fs' },
  define: { ...constants(), ...stableShapesDefine, 'import.meta.dirname': '__dirname' },
  plugins: [sources, requiredBuiltins],
  logLevel: 'warning',
};

/** V8 takes ASCII as it is, and has to decode anything else. esbuild leaves it only in patterns, where an escape is the same. */
const asAscii = (code) =>
  code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

async function bundle(more) {
  const { metafile, outputFiles } = await build({ ...options, ...more });
  const scripts = new Map();
  for (const { path: file, text } of outputFiles) {
    const { imports } = metafile.outputs[path.relative('.', file).replaceAll(path.sep, '/')];
    checkStableShapes(file, text);
    if (file.endsWith('.cjs')) scripts.set(path.basename(file), asAscii(asCommonJs(text, imports)));
    else if (text) fs.writeFileSync(file, text);
  }
  for (const [name, text] of more.splitting ? mergeChunks(scripts, metafile) : scripts)
    fs.writeFileSync(path.join(options.outdir, name), text);
  return metafile;
}

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync(options.outdir, { recursive: true });
const metafile = await bundle({ entryPoints: ['src/index.ts', 'src/cli/entries/*.ts'], splitting: true });
await bundle({ entryPoints: ['src/cli/entries/guard.ts'], plugins: [shareChunks(metafile), ...options.plugins] });
const api = metafile.outputs[`${options.outdir}/index.cjs`].exports.join(', ');
fs.writeFileSync('dist/index.js', `import api from './lib/index.cjs';\nexport const { ${api} } = api;\n`);
writeBytecode(options.outdir);
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(Object.keys(metafile.inputs)));
writeDeclarations();

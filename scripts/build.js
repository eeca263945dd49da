import fs from 'node:fs';
import { build } from 'esbuild';
import { ASSET, assetModule } from './build/assets.js';
import { lazyBuiltins } from './build/builtins.js';
import { constants } from './build/constants.js';
import { writeDeclarations } from './build/declarations.js';
import { expandGlobImports } from './build/glob-imports.js';
import { notices } from './build/notices.js';
import { shareChunks } from './build/share-chunks.js';

const sources = {
  name: 'sources',
  setup(bundler) {
    bundler.onLoad({ filter: ASSET }, ({ path }) => ({ contents: assetModule(path), loader: 'js' }));
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: expandGlobImports(fs.readFileSync(path, 'utf8'), path),
      loader: 'ts',
    }));
  },
};

const options = {
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  // jsonc-parser's `main` is a UMD build that cannot be bundled.
  mainFields: ['module', 'main'],
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule;' },
  define: constants(),
  plugins: [sources, lazyBuiltins],
  logLevel: 'warning',
};

fs.rmSync('dist', { recursive: true, force: true });
const entryPoints = ['src/index.ts', 'src/cli/entries/*.ts'];
const { metafile } = await build({ ...options, entryPoints, splitting: true, metafile: true });
await build({
  ...options,
  entryPoints: ['src/cli/entries/guard.ts'],
  plugins: [shareChunks(metafile), ...options.plugins],
});
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(Object.keys(metafile.inputs)));
writeDeclarations();

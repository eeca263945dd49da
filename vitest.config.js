import { defineConfig } from 'vitest/config';
import { ASSET, assetModule } from './scripts/build/assets.js';
import { constants } from './scripts/build/constants.js';
import { withoutDeferral } from './scripts/build/deferred-imports.js';

// A suffix keeps Vite's own handling of .wasm and .css files out of the way.
const AS_MODULE = '.asset.js';

const assets = {
  name: 'assets',
  enforce: 'pre',
  async resolveId(id, importer) {
    if (!ASSET.test(id)) return undefined;
    const resolved = await this.resolve(id, importer);
    return resolved && `\0${resolved.id}${AS_MODULE}`;
  },
  load: (id) => (id.endsWith(AS_MODULE) ? assetModule(id.slice(1, -AS_MODULE.length)) : undefined),
};

const deferredImports = {
  name: 'deferred-imports',
  enforce: 'pre',
  transform: (code) => (code.includes('import defer') ? withoutDeferral(code) : undefined),
};

const conformance = { include: ['test/conformance/*.test.ts'], globalSetup: 'test/conformance/support/install.ts' };

export default defineConfig({
  define: constants(),
  plugins: [assets, deferredImports],
  test: {
    include: ['test/**/*.test.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...(process.env.CONFORMANCE && conformance),
  },
});

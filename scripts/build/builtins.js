// `import fs from 'node:fs'` makes Node evaluate every lazy property of the module, which loads streams and more.
export const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(bundler) {
    bundler.onResolve(
      { filter: /^(node:)?(fs|path|os|crypto|child_process|process|util|url|events)$/ },
      ({ path }) => ({
        path: path.replace('node:', ''),
        namespace: 'builtin',
        sideEffects: false,
      }),
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('node:${path}');`,
    }));
  },
};

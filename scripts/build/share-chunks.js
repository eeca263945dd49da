import path from 'node:path';

/**
 * For an entry that is bundled again as one file, because each further file costs it a millisecond: what it imports
 * on demand comes from the split build that `metafile` describes. Classes are not shared between the two.
 */
export function shareChunks(metafile) {
  const chunks = new Map(Object.entries(metafile.outputs).map(([file, { entryPoint }]) => [entryPoint, file]));
  return {
    name: 'share-chunks',
    setup(bundler) {
      bundler.onResolve({ filter: /\.ts$/ }, ({ kind, resolveDir, path: imported }) => {
        if (kind !== 'dynamic-import') return undefined;
        const source = path.relative('.', path.join(resolveDir, imported)).replaceAll(path.sep, '/');
        return { path: `./${path.basename(chunks.get(source))}`, external: true };
      });
    },
  };
}

// Node's own modules are fetched where they are used, so that the chunks import nothing but each other.
import { builtinModules } from 'node:module';

/** esbuild's own wrapper would copy every member of the module into a getter, once for each file that imports it. */
async function asEsModule(name) {
  const module = `process.getBuiltinModule('node:${name}')`;
  const members = Object.keys(await import(`node:${name}`)).filter((member) => member !== 'default');
  const exported = (value) => `/* @__PURE__ */ (() => ${value})()`;
  return [
    `export default ${exported(module)};`,
    ...members.map((member) => `export const ${member} = ${exported(`${module}.${member}`)};`),
  ].join('\n');
}

export const requiredBuiltins = {
  name: 'required-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(node:)?(${builtinModules.join('|')})$`) }, ({ path, kind }) => ({
      path: path.replace('node:', ''),
      namespace: kind === 'import-statement' ? 'imported-builtin' : 'required-builtin',
      sideEffects: false,
    }));
    bundler.onLoad({ filter: /./, namespace: 'required-builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('node:${path}');`,
    }));
    bundler.onLoad({ filter: /./, namespace: 'imported-builtin' }, async ({ path }) => ({
      contents: await asEsModule(path),
    }));
  },
};

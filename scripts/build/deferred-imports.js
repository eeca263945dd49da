// `import defer * as name from '…'` loads a module when a member of it is first used. Neither esbuild nor Vite can
// bundle that yet.
const DEFERRED_IMPORT = /^import defer \* as (\w+) from ('[^']+');/gm;

/** Stands around an `import()` that is to become a plain `require`. */
export const AT_ONCE = 'LOAD_AT_ONCE';

/** For the bundler, which gives the module a chunk of its own. */
export const expandDeferredImports = (code) =>
  code.replace(
    DEFERRED_IMPORT,
    (_, name, specifier) =>
      `const ${name} = /* @__PURE__ */ new Proxy({}, { get: (loaded, key) => (loaded[key] ??= ${AT_ONCE}(import(${specifier}))[key]) });`,
  );

/** For the test runner. */
export const withoutDeferral = (code) => code.replace(DEFERRED_IMPORT, 'import * as $1 from $2;');

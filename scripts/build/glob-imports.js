// Gives esbuild the part of Vite's `import.meta.glob` that we use, so that adding a rule is adding one file.
import fs from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';

const GLOB_CALL = /import\.meta\.glob<[^(]*>\(\s*'([^']+)',\s*\{([^}]*)\},?\s*\)/g;

function matches(pattern, folder) {
  const { base } = picomatch.scan(pattern);
  const isMatch = picomatch(path.posix.normalize(pattern).replace(/^(\.\.\/)+/, ''));
  const found = fs.readdirSync(path.join(folder, base), { recursive: true });
  return found
    .map((name) => path.posix.join(base, name.split(path.sep).join('/')))
    .filter((file) => isMatch(file.replace(/^(\.\.\/)+/, '')))
    .map((file) => (file.startsWith('../') ? file : `./${file}`))
    .sort();
}

export function expandGlobImports(code, file) {
  const imports = [];
  const expanded = code.replace(GLOB_CALL, (_, pattern, options) => {
    const entries = matches(pattern, path.dirname(file)).map((match) => {
      if (!options.includes('eager')) return `'${match}': () => import('${match}').then((module) => module.default)`;
      const name = `globImport${imports.length}`;
      imports.push(`import ${name} from '${match}';`);
      return `'${match}': ${name}`;
    });
    return `({ ${entries.join(', ')} })`;
  });
  return imports.join('') + expanded;
}

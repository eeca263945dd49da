// The API's two files describe themselves, so their declarations are written without checking the rest.
import { execFileSync } from 'node:child_process';

export function writeDeclarations() {
  const options = ['--ignoreConfig', '--declaration', '--emitDeclarationOnly', '--noCheck', '--noResolve'];
  const files = ['--rootDir', 'src', '--outDir', 'dist', 'src/index.ts', 'src/api/types.ts'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options, ...files], {
    stdio: ['ignore', 2, 2],
  });
}

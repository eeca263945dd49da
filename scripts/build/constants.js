import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

function sourceHash() {
  const hash = createHash('sha256').update(fs.readFileSync('package.json'));
  for (const folder of ['src', 'templates', 'rego'].filter((each) => fs.existsSync(each))) {
    for (const name of fs.readdirSync(folder, { recursive: true }).sort()) {
      const file = path.join(folder, name);
      if (fs.statSync(file).isFile()) hash.update(name).update(fs.readFileSync(file));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/** The values of the constants that src/build.d.ts declares. */
export const constants = () => ({
  VERSION: JSON.stringify(JSON.parse(fs.readFileSync('package.json', 'utf8')).version),
  BUILD_ID: JSON.stringify(sourceHash()),
});

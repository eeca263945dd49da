import { expect } from 'vitest';

export const mdc = (frontmatter, body) => `---\n${frontmatter}\n---\n\n${body}\n`;
export const skillFile = (name, body, more = '') => mdc(`name: ${name}\ndescription: About ${name}.${more}`, body);

/** Imports and renders; after that there is nothing left to import. Returns what the import reported. */
export function roundTrip(sandbox, ...args) {
  const report = sandbox.json('agentgen', 'import', ...args);
  const rendered = sandbox.agentgen('render');
  expect(rendered, rendered.stdout + rendered.stderr).toMatchObject({ status: 0 });
  const settled = sandbox.snapshot();
  expect(sandbox.json('agentgen', 'import', ...args)).toMatchObject({ imported: [], cut: [] });
  expect(sandbox.snapshot()).toEqual(settled);
  return report;
}

/** The files that hold a text, once for each time, outside our sources and those of other tools. */
export function placesOf(sandbox, text) {
  return Object.entries(sandbox.snapshot())
    .filter(([file]) => !/(^|\/)\.(agentgen|rulesync|ruler)\//.test(file))
    .flatMap(([file, content]) => Array(content.split(text).length - 1).fill(file));
}

import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sha256 } from '../../src/core/hash.ts';
import { DiskWorkspace } from '../../src/io/disk-workspace.ts';
import { KnownHashes } from '../../src/io/known-hashes.ts';
import { ObservedWorkspace } from '../../src/io/observed-workspace.ts';
import { found, project, SOUND, SPEC } from '../engine/project.ts';
import { Sandbox } from '../support/sandbox.ts';
import { render, rendered, renderNothing, UNITS } from '../sync/support.ts';

/** Until the files are old enough for their times to be trusted. */
const settle = () => sleep(2100);

/** Leaves the size and the time of modification as they were, to the nanosecond. */
function editInSecret(sandbox, file, from, to) {
  expect(to).toHaveLength(from.length);
  sandbox.edit(file, from, to);
  fs.utimesSync(sandbox.path(file), 1000, 1000);
}

/** One run: it returns the hash of a.md, and the workspace with the files that were opened for it. */
function hashRun({ root }) {
  const disk = new DiskWorkspace(root);
  const opened = [];
  const readEncoded = disk.readEncoded.bind(disk);
  disk.readEncoded = (path) => opened.push(path) && readEncoded(path);
  const hashes = new KnownHashes(root, 'hashes');
  const workspace = new ObservedWorkspace(disk, hashes);
  const hash = workspace.hashOf('a.md');
  hashes.save();
  return { hash, opened, workspace };
}

test('a file is read again while its last change is recent, and then no more', async () => {
  const sandbox = new Sandbox({ 'a.md': 'Ebb' });
  // A time to come is recent however slowly this test runs.
  fs.utimesSync(sandbox.path('a.md'), 4e9, 4e9);
  hashRun(sandbox);
  expect(hashRun(sandbox).opened).toEqual(['a.md']);
  fs.utimesSync(sandbox.path('a.md'), 1000, 1000);
  await settle();
  hashRun(sandbox);
  expect(hashRun(sandbox)).toMatchObject({ hash: sha256('Ebb'), opened: [] });
});

test('a save between the hash and the text marks the run as torn', async () => {
  const sandbox = new Sandbox({ 'a.md': 'Ebb' });
  await settle();
  hashRun(sandbox);
  const [early, late] = [hashRun(sandbox).workspace, hashRun(sandbox).workspace];
  expect([early.read('a.md'), early.isTorn]).toEqual(['Ebb', false]);
  sandbox.write('a.md', 'Flood');
  expect([late.read('a.md'), late.isTorn]).toEqual(['Flood', true]);
});

test('a check sees an edit of the same size and time in a file whose hash it knows', async () => {
  const sandbox = new Sandbox(project(SOUND));
  fs.utimesSync(sandbox.path(SPEC), 1000, 1000);
  await settle();
  expect(found(sandbox)).toEqual([]);
  expect(sandbox.read('.git/agentlint/checked-hashes')).toContain(SPEC);
  editInSecret(sandbox, SPEC, '## 2', '## 9');
  expect(found(sandbox)).toEqual(found(sandbox, '--no-cache'));
  expect(found(sandbox)).not.toEqual([]);
});

test('a render sees such an edit of an output, and of a source', async () => {
  const sandbox = rendered('cursor');
  const output = '.cursor/rules/units.mdc';
  for (const file of [output, UNITS]) fs.utimesSync(sandbox.path(file), 1000, 1000);
  await settle();
  render(sandbox);
  expect(sandbox.read('.git/agentlint/rendered-hashes')).toContain(output);

  editInSecret(sandbox, output, 'metres', 'inches');
  renderNothing(sandbox, 1);
  editInSecret(sandbox, output, 'inches', 'metres');
  editInSecret(sandbox, UNITS, 'metres', 'cubits');
  render(sandbox);
  expect(sandbox.read(output)).toContain('cubits');
});

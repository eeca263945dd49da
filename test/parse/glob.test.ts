import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { globMatcher, selectiveMatcher } from '../../src/parse/glob.ts';
import { seeded } from '../support/seed.ts';

const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((each) => each.join(''));
const glob = textOf(
  ...['a', 'B', '-', '.', '/', './', '*', '**', '**/', '/**', '?', ',', '{', '}', '[', ']', '(a|b)'],
  ...['{a,b}', '{,a/}', '{a}', '{1..3}', '{a,{b,2}}', '{[0-9],b}', '[0-9]', '[ab]', '[^a]'],
);
const path = textOf('a', 'b', 'B', '2', '-', '.', '/', ',', '{a}', '[ab]');

test('a path that is passed over for lack of a word is one that picomatch refuses', () => {
  const property = fc.property(glob, fc.array(path, { minLength: 40 }), fc.boolean(), (each, paths, ignoreCase) => {
    const expression = picomatch.makeRe(each, { dot: true, nocase: ignoreCase, windows: false });
    const expected = paths.filter((one) => one === each || expression.test(one));
    expect(paths.filter(globMatcher([each], { ignoreCase }))).toEqual(expected);
  });
  fc.assert(property, seeded(3000));
});

test('a selective matcher refuses no path that its globs match', () => {
  const globs = fc.array(
    fc.oneof(
      glob,
      glob.map((each) => `!${each}`),
    ),
    { maxLength: 3 },
  );
  const property = fc.property(globs, fc.array(path, { minLength: 40 }), (list, paths) => {
    expect(paths.filter(selectiveMatcher(list))).toEqual(paths.filter(globMatcher(list, { ignoreCase: true })));
  });
  fc.assert(property, seeded(2000));
});

import { type Inner, SPECIAL_WRAPPERS } from './special-wrappers.ts';
import { among, leadingOptions, programOf } from './words.ts';
import { GLOBAL_OPTIONS, WRAPPERS, type Wrapper } from './wrapper-table.ts';

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const MAX_SUBCOMMANDS = 2;

/** The longest entry that the command starts with, so that `pnpm exec` wins over `pnpm`. */
function findWrapper(program: string, args: string[]): { wrapper: Wrapper; args: string[] } | undefined {
  const { rest } = leadingOptions(args, GLOBAL_OPTIONS.get(program));
  for (let length = MAX_SUBCOMMANDS; length >= 0; length--) {
    const wrapper = WRAPPERS.get([program, ...rest.slice(0, length)].join(' '));
    if (wrapper && length <= rest.length) return { wrapper, args: length > 0 ? rest.slice(length) : args };
  }
  return undefined;
}

function unwrap(wrapper: Wrapper, args: string[], input: string | undefined): Inner[] {
  const dashes = wrapper.afterDashes ? args.indexOf('--') : -1;
  if (dashes >= 0) return [{ words: args.slice(dashes + 1) }];
  const valued = `${wrapper.valued ?? ''} ${wrapper.script ?? ''}`;
  // A lone dash is an option of `su` and `env`.
  const before = leadingOptions(args[0] === '-' ? args.slice(1) : args, valued);
  // Options may also follow the operands: `su deployer -c …`, `ssh host -t …`.
  const after = leadingOptions(before.rest.slice(wrapper.skip ?? 0), valued);
  const options = [...before.options, ...after.options];
  if (options.some(([name]) => name === '--help' || among(wrapper.inert, name))) return [];
  const script = options.find(([name]) => among(wrapper.script, name))?.[1];
  if (script !== undefined) return [{ script: [script, ...after.rest].join(' ') }];
  if (wrapper.joins && after.rest.length > 0) return [{ script: after.rest.join(' ') }];
  if (wrapper.joins) return input === undefined ? [] : [{ script: input, isInput: true }];
  const start = after.rest.findIndex((word) => !ASSIGNMENT.test(word));
  if (start < 0) return [];
  // A `--` between the program and its arguments is the wrapper's: `npm exec vercel -- deploy`.
  return [{ words: after.rest.slice(start).filter((word, index) => index !== 1 || word !== '--') }];
}

/** What a command runs in its turn: nothing, unless it is a wrapper, a runner or a shell. */
export function innerCommands([name = '', ...args]: readonly string[], input: string | undefined): Inner[] {
  // In `$SUDO docker push`, the variable stands for a wrapper or for nothing.
  if (/^\$\{?\w+\}?$/.test(name)) return [{ words: args }];
  const program = programOf(name);
  const found = findWrapper(program, args);
  return found ? unwrap(found.wrapper, found.args, input) : (SPECIAL_WRAPPERS.get(program)?.(args, input) ?? []);
}

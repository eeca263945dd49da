// Compiling the program takes longer than most checks, so the build saves V8's bytecode for the Node that runs it.
// Any other Node loads the same files in the usual way, with its own compile cache where it has one (22 and later).
const { hash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const LIB = path.join(__dirname, '../dist/lib');
/** V8 checks its version and flags, but would accept the bytecode of another build of the same version. */
const NODE_BUILD = hash('sha256', JSON.stringify([process.platform, process.arch, process.versions, process.config]));
const BYTECODE = path.join(__dirname, '../dist/bytecode', `${process.version}-${NODE_BUILD.slice(0, 12)}`);

const compile = (name, source, cachedData) =>
  new Script(`(function(module,require,__dirname){${source}\n})`, { filename: path.join(LIB, name), cachedData });

/** V8 compares only the length of the source, and would run damaged bytecode. */
const checksum = (source, bytecode) => hash('sha256', source) + hash('sha256', bytecode);
const CHECKSUM_LENGTH = 128;

function savedBytecode(name, source) {
  try {
    const saved = fs.readFileSync(path.join(BYTECODE, name));
    const bytecode = saved.subarray(CHECKSUM_LENGTH);
    return saved.toString('latin1', 0, CHECKSUM_LENGTH) === checksum(source, bytecode) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

const modules = new Map();

function requireCompiled(specifier) {
  if (!specifier.startsWith('./')) return require(specifier);
  if (!modules.has(specifier)) {
    const source = fs.readFileSync(path.join(LIB, specifier));
    const module = {};
    const script = compile(specifier, source, savedBytecode(specifier, source));
    script.runInThisContext()(module, requireCompiled, LIB);
    modules.set(specifier, module.exports);
  }
  return modules.get(specifier);
}

/** Node 20's defaults suit a server, not a run of under a second. Later versions of V8 have other flags. */
const FLAGS = [
  // Optimising code that is about to finish doubles the processor time.
  '--interrupt-budget=500000',
  // Nearly every regular expression would be compiled twice.
  '--no-regexp-tier-up',
  // The collector's own threads shorten pauses that nobody notices, and take a core from those that parse.
  '--no-parallel-scavenge',
  '--no-incremental-marking',
];

function tuneForShortRuns() {
  if (!process.versions.v8.startsWith('11.3.')) return;
  // Node's own bytecode holds only under the default flags, so the module that every run needs is loaded first.
  require('node:child_process');
  require('node:v8').setFlagsFromString(FLAGS.join(' '));
}

/** Runs a file of dist/lib. */
function load(name) {
  if (fs.existsSync(BYTECODE)) return requireCompiled(`./${name}`);
  require('node:module').enableCompileCache?.();
  return require(path.join(LIB, name));
}

/** `load` for a command. V8's flags are the whole process's, so a thread leaves them alone. */
function run(name) {
  tuneForShortRuns();
  load(name);
}

module.exports = { BYTECODE, checksum, compile, load, run, tuneForShortRuns };

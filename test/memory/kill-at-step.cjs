// Preloaded into a command, which then dies just before its Nth change to the disk.
const fs = require('node:fs');

let remaining = Number(process.env.KILL_AT_STEP);
for (const name of ['renameSync', 'writeSync', 'fsyncSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (--remaining === 0) process.kill(process.pid, 'SIGKILL');
    return original(...args);
  };
}

// For `node --require`. FAULT is `kill` or `full`, and FAULT_AT counts the steps that change a file under FAULT_ROOT.
const fs = require('node:fs');

const { FAULT, FAULT_AT, FAULT_ROOT } = process.env;
const real = { ...fs };
const descriptors = new Set();
let steps = 0;
let isFull = false;

const isWatched = (target) => descriptors.has(target) || String(target).startsWith(FAULT_ROOT);

function isDue() {
  if (++steps !== Number(FAULT_AT)) return false;
  real.writeSync(2, '[fault]\n');
  return true;
}

const die = () => process.kill(process.pid, 'SIGKILL');

fs.openSync = (file, flags, mode) => {
  const descriptor = real.openSync(file, flags, mode);
  descriptors.delete(descriptor);
  if (isWatched(file) && /[wa]/.test(flags)) descriptors.add(descriptor);
  return descriptor;
};

/** As the kernel does: the write that fills the disk is cut short and succeeds, and only the next one fails. */
fs.writeSync = (descriptor, data, ...rest) => {
  if (!isWatched(descriptor)) return real.writeSync(descriptor, data, ...rest);
  if (isFull) throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  if (!isDue()) return real.writeSync(descriptor, data, ...rest);
  const written = real.writeSync(descriptor, Buffer.from(data).subarray(0, data.length >> 1));
  if (FAULT === 'kill') die();
  isFull = true;
  return written;
};

// Given a string, Node would go round `writeSync`.
fs.writeFileSync = (file, data, options) => real.writeFileSync(file, Buffer.from(data), options);

fs.rmSync = (target, options) => {
  if (FAULT === 'kill' && isWatched(target) && isDue()) die();
  return real.rmSync(target, options);
};

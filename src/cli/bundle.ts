import fs from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

/** A hash of the bundles, filled in by the build. */
declare const BUILD_ID: string;

function readCache(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

function saveCache(file: string, script: Script): void {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, script.createCachedData());
    fs.renameSync(draft, file);
  } catch {
    // A read-only installation or a full disk only costs start-up time.
    if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

export const buildId = (): string => BUILD_ID;

/**
 * Runs `NAME.cjs` with V8's code cache, which Node 20 offers only through `vm`, and gives its exports.
 * V8 accepts a cache made for other source of the same length, so the cache's name holds the build's hash.
 */
export function runBundle<Exports>(name: string, isWorthCaching = () => true): Exports {
  const filename = path.join(__dirname, `${name}.cjs`);
  const cacheFile = path.join(__dirname, 'cache', `${name}-${BUILD_ID}-${process.version}-${process.arch}`);
  const cachedData = readCache(cacheFile);
  const code = fs.readFileSync(filename, 'utf8');
  const source = `(function (require, module, __dirname, __filename) {${code}\nreturn module.exports})`;
  const script = new Script(source, { filename, cachedData });
  // Saved on exit, when it also holds the functions that were compiled on first use.
  if (!cachedData || script.cachedDataRejected)
    process.once('exit', () => isWorthCaching() && saveCache(cacheFile, script));
  return script.runInThisContext()(require, { exports: {} }, __dirname, filename);
}

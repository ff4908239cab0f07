import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** A hash of the bundles, filled in by the build. */
declare const BUILD_ID: string;

export const buildId = (): string => BUILD_ID;

const LENGTH_BYTES = 4;

/** The bundle as a function, in ASCII, which V8 reads and holds far more cheaply than UTF-8. */
function sourceOf(filename: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = readFileSync(filename, 'utf8').replace(/[\x80-\uFFFF]/g, escaped);
  return `(function (require, module, __dirname, __filename) {${code}\nreturn module.exports})`;
}

/** A cache holds the source's length, the source and V8's code, so that one read gives all, ready for use. */
function fromCache(file: string, filename: string): Script | undefined {
  try {
    const bytes = readFileSync(file);
    const end = LENGTH_BYTES + bytes.readUInt32LE(0);
    const script = new Script(bytes.toString('latin1', LENGTH_BYTES, end), {
      filename,
      cachedData: bytes.subarray(end),
    });
    return end >= bytes.length || script.cachedDataRejected ? undefined : script;
  } catch {
    return undefined;
  }
}

function saveCache(file: string, source: string, script: Script): void {
  const draft = `${file}.${process.pid}`;
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(source.length);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, Buffer.concat([length, Buffer.from(source, 'latin1'), script.createCachedData()]));
    renameSync(draft, file);
  } catch {
    // A read-only installation or a full disk only costs start-up time.
    if (existsSync(draft)) rmSync(draft);
  }
}

const SLOW_TO_LOAD = /^node:(?:child_process|crypto|http|net|os|url|util)$/;

/**
 * The bundler copies a module's own properties for each file that imports it, which for `fs` and `path` adds up to a
 * twentieth of a hook call. An heir has none to copy, and can also put off loading a module until it is used.
 */
function requireHeir(name: string): unknown {
  if (name === 'node:fs' || name === 'node:path') return Object.create(require(name));
  return SLOW_TO_LOAD.test(name)
    ? Object.create(new Proxy({}, { get: (_, key) => require(name)[key] }))
    : require(name);
}

/**
 * Runs `NAME.cjs` with V8's code cache, which Node 20 offers only through `vm`, and gives its exports.
 * V8 accepts a cache made for other source of the same length, so the cache's name holds the build's hash.
 * A cache has only the functions that its first run used, so each `purpose` gets one of its own.
 */
export function runBundle<Exports>(name: string, { isWorthCaching = (): boolean => true, purpose = '' } = {}): Exports {
  const filename = join(__dirname, `${name}.cjs`);
  const cacheFile = join(__dirname, 'cache', `${name}${purpose}-${BUILD_ID}-${process.version}-${process.arch}`);
  const compile = () => {
    const source = sourceOf(filename);
    const fresh = new Script(source, { filename });
    // Saved on exit, when it also holds the functions that were compiled on first use.
    process.once('exit', () => isWorthCaching() && saveCache(cacheFile, source, fresh));
    return fresh;
  };
  const script = fromCache(cacheFile, filename) ?? compile();
  return script.runInThisContext()(requireHeir, { exports: {} }, __dirname, filename);
}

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

/**
 * A cache holds V8's code, the source and the code's length, so that one read gives all, ready for use.
 * The code comes first because V8 copies it unless it is aligned.
 */
function fromCache(file: string, filename: string): Script | undefined {
  try {
    const bytes = readFileSync(file);
    const sourceEnd = bytes.length - LENGTH_BYTES;
    const codeEnd = bytes.readUInt32LE(sourceEnd);
    const script = new Script(bytes.toString('latin1', codeEnd, sourceEnd), {
      filename,
      cachedData: bytes.subarray(0, codeEnd),
    });
    return codeEnd >= sourceEnd || script.cachedDataRejected ? undefined : script;
  } catch {
    return undefined;
  }
}

function saveCache(file: string, source: string, script: Script): void {
  const draft = `${file}.${process.pid}`;
  const length = Buffer.alloc(LENGTH_BYTES);
  const code = script.createCachedData();
  length.writeUInt32LE(code.length);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, Buffer.concat([code, Buffer.from(source, 'latin1'), length]));
    renameSync(draft, file);
  } catch {
    // A read-only installation or a full disk only costs start-up time.
    if (existsSync(draft)) rmSync(draft);
  }
}

const ALWAYS_USED: Record<string, object> = { 'node:fs': require('node:fs'), 'node:path': require('node:path') };
const SLOW_TO_LOAD = /^node:(?:child_process|crypto|http|net|os|url|util)$/;

/**
 * The bundler copies a module's own properties for each file that imports it, which for `fs` and `path` adds up to a
 * twentieth of a hook call. An heir has none to copy, and can also put off loading a module until it is used.
 */
function requireHeir(name: string): unknown {
  if (Object.hasOwn(ALWAYS_USED, name)) return Object.create(ALWAYS_USED[name] ?? null);
  return SLOW_TO_LOAD.test(name)
    ? Object.create(new Proxy({}, { get: (_, key) => require(name)[key] }))
    : require(name);
}

interface Caching {
  /** A cache has only the functions that its first run used, so each purpose gets one of its own. */
  purpose?: string | undefined;
  isWorthCaching?: () => boolean;
  beforeCaching?: () => void;
}

/**
 * Runs `NAME.cjs` with V8's code cache, which Node 20 offers only through `vm`, and gives its exports.
 * V8 accepts a cache made for other source of the same length, so the cache's name holds the build's hash.
 */
export function runBundle<Exports>(
  name: string,
  { purpose = '', isWorthCaching, beforeCaching }: Caching = {},
): Exports {
  const filename = join(__dirname, `${name}.cjs`);
  const cacheFile = join(__dirname, 'cache', `${name}${purpose}-${BUILD_ID}-${process.version}-${process.arch}`);
  const compile = () => {
    const source = sourceOf(filename);
    const fresh = new Script(source, { filename });
    // Saved on exit, when it also holds the functions that were compiled on first use.
    process.once('exit', () => {
      if (isWorthCaching?.() === false) return;
      beforeCaching?.();
      saveCache(cacheFile, source, fresh);
    });
    return fresh;
  };
  const script = fromCache(cacheFile, filename) ?? compile();
  return script.runInThisContext()(requireHeir, { exports: {} }, __dirname, filename);
}

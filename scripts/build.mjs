// Builds dist/. `--no-types` skips the library's declarations, which take most of the time.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { onFirstUse } from './on-first-use.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
fs.rmSync('dist', { recursive: true, force: true });

const ENTRIES = 'src/cli/entries';
const LAUNCHER = 'rulehold.ts';
const QUICK_HOOK = 'hook.ts';

const program = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  minifyWhitespace: true,
  minifySyntax: true,
  // jsonc-parser's CommonJS build cannot be bundled.
  mainFields: ['module', 'main'],
  // One is native. The others are large and rarely needed, and every command would pay to read them.
  external: ['@ast-grep/napi', '@stdlib/*'],
  // A script run through `vm` cannot `import()`; this turns each one into a lazy `require`.
  supported: { 'dynamic-import': false },
  // Libraries hand `import.meta.url` to `createRequire`, which takes a path just as well.
  define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename', 'import.meta.url': '__filename' },
  plugins: [onFirstUse],
  banner: { js: "'use strict';" },
  logLevel: 'warning',
};

const entries = fs.readdirSync(ENTRIES).filter((name) => name !== LAUNCHER && name !== QUICK_HOOK);
await build({ ...program, entryPoints: entries.map((name) => path.join(ENTRIES, name)) });
// Only here are short names worth an unreadable stack: what fails on the quick path is run again on the full one.
await build({ ...program, entryPoints: [path.join(ENTRIES, QUICK_HOOK)], minifyIdentifiers: true });

const hash = createHash('sha256');
for (const name of fs.readdirSync('dist').sort()) hash.update(fs.readFileSync(path.join('dist', name)));
await build({
  ...program,
  entryPoints: [path.join(ENTRIES, LAUNCHER)],
  define: { BUILD_ID: JSON.stringify(hash.digest('hex').slice(0, 16)) },
  banner: { js: '#!/usr/bin/env node' },
});
fs.chmodSync('dist/rulehold.cjs', 0o755);

// After the hash, which names the code that Node caches: the page is read afresh by each `ui`.
await build({
  entryPoints: [
    { in: 'src/page/main.tsx', out: 'page' },
    { in: 'src/page/styles/index.css', out: 'page' },
  ],
  outdir: 'dist',
  bundle: true,
  minify: true,
  target: ['chrome123', 'firefox120', 'safari17.5'],
  logLevel: 'warning',
});

await build({
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.js',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  packages: 'external',
});

if (!process.argv.includes('--no-types')) {
  const compiler = 'node_modules/typescript-native/bin/tsc';
  execFileSync(process.execPath, [compiler, '-p', 'tsconfig.library.json'], { stdio: 'inherit' });
}

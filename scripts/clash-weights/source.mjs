// The parts of src/markdown that the fit shares with the product. Node 20 cannot import TypeScript, so they are bundled.
import path from 'node:path';
import { buildSync } from 'esbuild';

export const ROOT = path.resolve(import.meta.dirname, '../..');

const MODULES = ['rules', 'directives', 'compare/scope'].concat(
  ['network', 'signs', 'subjects'].map((name) => `compare/likely/${name}`),
);

const { outputFiles } = buildSync({
  stdin: { contents: MODULES.map((name) => `export * from './src/markdown/${name}.ts';`).join(''), resolveDir: ROOT },
  bundle: true,
  write: false,
  platform: 'node',
  format: 'esm',
  banner: {
    js: `import { createRequire as cr } from 'node:module'; const require = cr(${JSON.stringify(import.meta.url)});`,
  },
});

export const source = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
);

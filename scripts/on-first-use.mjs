// An esbuild plugin. Setting up these modules costs more than a whole `show`, and most runs use few of them, but they
// are called from synchronous code, where `import()` is no use. So each is replaced by a front that loads it on first use.
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const LIBRARIES = /^(?:markdown-it|yaml|smol-toml|fdir)$/;
// They build their zod schemas as they load.
const SCHEMAS = ['policy/schema.ts', 'policy/validate.ts', 'measure/probe/record.ts', 'measure/probe/design.ts'].map(
  (file) => fileURLToPath(new URL(`../src/${file}`, import.meta.url)),
);

const NAMESPACE = 'on-first-use';

// esbuild copies a module's own properties and keeps its prototype, so the names are looked up through the latter.
const frontFor = (target) => `
  let loaded;
  const load = () => (loaded ??= require(${JSON.stringify(target)}));
  const main = () => load().default ?? load();
  function front(...args) { return new.target ? new (main())(...args) : main()(...args); }
  module.exports = Object.setPrototypeOf(front, new Proxy({}, { get: (_, name) => (name === '__esModule' ? undefined : load()[name]) }));`;

export const onFirstUse = {
  name: NAMESPACE,
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /./, namespace: 'file' }, async ({ path: written, resolveDir, kind, pluginData }) => {
      const mayDefer = LIBRARIES.test(written) || SCHEMAS.includes(path.resolve(resolveDir, written));
      if (kind !== 'import-statement' || pluginData === NAMESPACE || !mayDefer) return undefined;
      const target = await resolve(written, { resolveDir, kind, pluginData: NAMESPACE });
      return { path: `${path.relative('.', target.path)}.cjs`, namespace: NAMESPACE, pluginData: target.path };
    });
    onLoad({ filter: /./, namespace: NAMESPACE }, ({ pluginData: target }) => ({
      contents: frontFor(target),
      resolveDir: '.',
    }));
  },
};
